! Declared variables and routines in modules, and the runtime directives.
module storage
  real :: created(8), copied(8) = 1, resident(8), linked(8), in_common
  integer, allocatable :: heap(:)
  common /declared/ in_common
  !$acc declare create(created, heap) copyin(copied) device_resident(resident) link(linked)
  !$acc declare create(/declared/)
  interface
    subroutine elsewhere(x)
      real :: x
      !$acc routine vector nohost
    end subroutine
  end interface
contains
  subroutine by_name(x)
    real :: x
    !$acc routine seq bind(twice) device_type(nvidia) bind("by_name_nv") device_type(radeon) bind(twice)
    x = x + 1
  end subroutine

  subroutine twice(x)
    real :: x
    !$acc routine gang(dim: 1)
    x = x * 2
  end subroutine

  real function per_device(x)
    real :: x
    !$acc routine device_type(nvidia, radeon) gang device_type(host) seq device_type(multicore) worker
    per_device = x
  end function
end module

subroutine locals(n, a, b, c, d, e)
  use storage
  integer :: n
  real :: a(n), b(n), c(n), d(n), e(:), scratch(4)
  real, allocatable :: grown(:)
  real, save :: kept(2)
  external :: outside
  !$acc routine(outside) worker
  !$acc declare copy(a) copyin(readonly: b) copyout(c) present(d, e) device_resident(scratch) create(grown, kept)
  allocate(grown(n), heap(n))
  if (n < 0) return
  call outside(a)
  call elsewhere(b(1))
  deallocate(grown, heap)
end

program runtime
  integer :: queue = 1
  logical :: ready = .true.
  !$acc init
  !$acc init device_type(host, nvidia) device_num(1) if(ready)
  !$acc set device_num(0) if(ready)
  !$acc set default_async(queue) device_type(*)
  !$acc wait
  !$acc wait(queue, 2) async if(ready)
  !$acc shutdown device_num(1) device_type(default) if(ready)
end
