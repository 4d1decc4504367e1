! Each kind of variable in each data clause.
module shapes
  type :: point
    real :: x, y
  end type
  type :: mesh
    type(point) :: corners(4)
    real, allocatable :: weights(:)
    integer, pointer :: links(:, :)
    character(len=8) :: label
  end type
  type, extends(mesh) :: tagged_mesh
    integer :: tag
  end type
end module

subroutine arrays(n, fixed, explicit, assumed, sized, any_rank, maybe)
  integer :: n
  real :: fixed(-2:7, 3), explicit(n), assumed(:, 0:), sized(4, *), any_rank(..)
  real, optional :: maybe(:)
  !$acc data copy(fixed) copyin(readonly: explicit(2:n - 1)) copyout(zero: assumed(:, 1:)) present(sized(:, 1:n))
  !$acc end data
  !$acc data create(zero: fixed(0:3, 2)) no_create(maybe) deviceptr(explicit) default(none)
  !$acc end data
  !$acc data pcopy(fixed) pcopyin(explicit) pcopyout(assumed) pcreate(maybe(1:2)) wait(1) async
  !$acc end data
  !$acc enter data copyin(any_rank)
end

subroutine descriptors(n, heap, alias, text)
  integer :: n
  real(8), allocatable :: heap(:, :)
  complex, pointer :: alias(:)
  character(len=*) :: text(:)
  character(len=:), allocatable :: line
  !$acc enter data create(heap(1:n, :), line) copyin(alias, text(2:)) attach(alias) if(n > 0) async wait
  !$acc update device(heap(:, n)) self(alias(1:n)) host(text) wait(devnum: 1: queues: 2) async(3)
  !$acc host_data use_device(heap, alias) if(n > 1)
  call consume(heap, alias)
  !$acc end host_data
  !$acc exit data copyout(heap(2:3, 1:n)) delete(line, text) detach(alias) async(n) wait(devnum: 0: queues: 1, 2)
end

subroutine components(n, m, many, any)
  use shapes
  integer :: n, i
  type(mesh) :: m, many(n)
  class(mesh) :: any
  !$acc data copy(m, m%weights(1:n)) copyin(many(2)%corners(1:2), any) attach(m%links)
  !$acc parallel loop present(m%weights, m%corners(1)%x) copyout(many(1)%label)
  do i = 1, n
    m%weights(i) = m%corners(1)%x
  end do
  !$acc end data
end

subroutine blocks
  real :: a(8), b
  logical :: flag
  common /shared/ a, b
  !$acc kernels copy(/shared/) if(flag) self
  a = b
  !$acc end kernels
  !$acc serial create(a) default(present) self(flag) wait(1, 2)
  a(1) = 0
  !$acc end serial
end
