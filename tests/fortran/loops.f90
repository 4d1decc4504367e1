! Each clause of a loop, and the loops that are not a plain nest.
subroutine levels(n, m)
  integer :: n, i, j, k
  real :: m(n, n)
  !$acc kernels
  !$acc loop gang(8) worker(num: 4) vector(length: 32) auto
  do i = 1, n
    m(i, 1) = 0
  end do
  !$acc loop gang(num: 2) device_type(nvidia) gang(static: n) worker device_type(host, multicore) independent vector
  do i = n, 1, -2
    m(i, 2) = 0
  end do
  !$acc loop gang device_type(*) tile(*, 4) device_type(default) collapse(2)
  do j = 1, n
    do i = 1, n
      m(i, j) = 1
    end do
  end do
  !$acc end kernels
  !$acc parallel num_gangs(2, 2, 2) num_workers(n) vector_length(64)
  !$acc loop gang(dim: 3)
  do k = 1, 2
    !$acc loop collapse(force: 2) worker
    do j = 1, n
      m(1, j) = 0
      do i = 1, n
        m(i, j) = k
      end do
    end do
  end do
  !$acc end parallel
  !$acc serial loop device_type(nvidia) gang device_type(radeon) seq
  do i = 1, n
    !$acc cache(readonly: m(i, 1:2))
    m(i, 3) = m(i, 1)
  end do
end

subroutine irregular(n, x)
  integer :: n, i, j
  integer(8) :: wide
  real :: x(n)
  !$acc parallel loop
  do concurrent (i = 1:n, j = 1:2)
    x(i) = j
  end do
  !$acc kernels
  do wide = 1, n
    x(wide) = 0
  end do
  do concurrent (i = 1:n)
    x(i) = 1
  end do
  !$acc end kernels
  !$acc parallel loop device_type(nvidia, default) gang
  do i = 1, n
    !$acc loop seq
    do j = 1, n
      if (x(j) < 0) goto 10
      x(i) = x(i) + x(j)
10    continue
    end do
    do while (x(i) > 1)
      x(i) = x(i) / 2
    end do
    if (x(i) < 0) stop 1
  end do
end

subroutine atomics(n, counts, total, flag, wide)
  integer :: n, i, seen
  integer, allocatable :: counts(:)
  real, pointer :: total
  logical :: flag
  real(8) :: wide
  !$acc parallel loop private(seen, wide)
  do i = 1, n
    !$acc atomic
    total = max(total, real(i))
    !$acc atomic update
    flag = flag .and. i > 0
    !$acc atomic capture
    counts(i) = counts(i) + 1
    seen = counts(i)
    !$acc end atomic
    !$acc atomic capture
    seen = counts(1)
    counts(1) = i
    !$acc end atomic
    !$acc atomic read
    wide = total
    !$acc atomic write
    total = i
  end do
end
