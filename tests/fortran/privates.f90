! Recipes: private and firstprivate copies of each kind of variable, and every reduction operator.
subroutine copies(n, explicit, assumed, heap, alias)
  type :: pair
    integer :: key
    real :: value(2)
  end type
  integer :: n, i
  real :: explicit(n), assumed(:), fixed(4, 4), scalar
  real, allocatable :: heap(:)
  integer, pointer :: alias(:)
  type(pair) :: entry
  !$acc parallel private(fixed, explicit, heap, entry) firstprivate(scalar, assumed(2:5), alias)
  fixed(1, 1) = scalar
  !$acc end parallel
  !$acc serial loop private(fixed(1:2, :), assumed) firstprivate(entry, explicit(1:n), heap)
  do i = 1, n
    fixed(1, 1) = explicit(i)
  end do
end

subroutine operators(n, x, heap)
  integer :: n, i, both, either, odd, least
  integer(8) :: most
  real :: x(n), product, row(4)
  real, allocatable :: heap(:)
  complex :: wave
  logical :: all_set, any_set, same, different
  !$acc parallel loop reduction(+: wave, row, heap) reduction(*: product) reduction(max: most) reduction(min: least) &
  !$acc reduction(iand: both) reduction(ior: either) reduction(ieor: odd) &
  !$acc reduction(.and.: all_set) reduction(.or.: any_set) reduction(.eqv.: same) reduction(.neqv.: different)
  do i = 1, n
    product = product * x(i)
  end do
  !$acc serial reduction(+: row(2:3))
  row(2) = 1
  !$acc end serial
  !$acc kernels loop reduction(max: product)
  do i = 1, n
    product = max(product, x(i))
  end do
end
