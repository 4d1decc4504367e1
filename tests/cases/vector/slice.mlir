// case: extract-slice: all dimensions, some, none, and a whole scalable one
func.func @f(%v4x8: vector<4x8xf32>, %v4xs2: vector<4x[2]xf32>, %v4: vector<4xf32>, %vs2x4: vector<[2]x4xf32>) {
  %0 = vector.extract_strided_slice %v4x8 {offsets = [1, 6], sizes = [3, 2], strides = [1, 1]} : vector<4x8xf32> to vector<3x2xf32>
  %1 = vector.extract_strided_slice %v4xs2 {note, offsets = [1], sizes = [2], strides = [1]} : vector<4x[2]xf32> to vector<2x[2]xf32>
  %2 = vector.extract_strided_slice %v4 {offsets = [], sizes = [], strides = []} : vector<4xf32> to vector<4xf32>
  %3 = vector.extract_strided_slice %vs2x4 {offsets = [0, 1], sizes = [2, 1], strides = [1, 1]} : vector<[2]x4xf32> to vector<[2]x1xf32>
  return
}

// -----

// case: extract-slice-zero-rank: the source has a dimension
func.func @f(%v0d: vector<f32>) {
  // expected-error @+1 {{rank 1 or more}}
  %0 = vector.extract_strided_slice %v0d {offsets = [], sizes = [], strides = []} : vector<f32> to vector<f32>
  return
}

// -----

// case: extract-slice-missing: the sizes are required
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{sizes}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], strides = [1]} : vector<4xf32> to vector<4xf32>
  return
}

// -----

// case: extract-slice-lengths: a size for each offset
func.func @f(%v4x8: vector<4x8xf32>) {
  // expected-error @+1 {{a size for each offset}}
  %0 = vector.extract_strided_slice %v4x8 {offsets = [0, 0], sizes = [2], strides = [1, 1]} : vector<4x8xf32> to vector<2x8xf32>
  return
}

// -----

// case: extract-slice-rank: no more offsets than dimensions
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{more offsets than dimensions}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0, 0], sizes = [2, 1], strides = [1, 1]} : vector<4xf32> to vector<2x1xf32>
  return
}

// -----

// case: extract-slice-stride: every stride is 1
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs the strides [1]}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// case: extract-slice-offset: an offset is not negative
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{from offset -1}}
  %0 = vector.extract_strided_slice %v4 {offsets = [-1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// case: extract-slice-empty: a size is positive
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot fit 0 lanes}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// case: extract-slice-end: the box ends inside
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot fit 2 lanes from offset 3}}
  %0 = vector.extract_strided_slice %v4 {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// case: extract-slice-overflow: an end that does not fit 64 bits
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot fit}}
  %0 = vector.extract_strided_slice %v4 {offsets = [9223372036854775807], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

// case: extract-slice-result: the result has the sizes
func.func @f(%v4: vector<4xf32>) {
  // expected-error @+1 {{must be `vector<2xf32>`}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

// case: extract-slice-scalable: a scalable dimension is not cut
func.func @f(%vs4: vector<[4]xf32>) {
  // expected-error @+1 {{scalable dimension whole}}
  %0 = vector.extract_strided_slice %vs4 {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

// case: insert-slice: of lower rank, of the same, and a whole scalable dimension
func.func @f(%v2: vector<2xf32>, %v3x4: vector<3x4xf32>, %v2x2: vector<2x2xf32>, %vs4: vector<[4]xf32>, %vs2xs4: vector<[2]x[4]xf32>) {
  %0 = vector.insert_strided_slice %v2, %v3x4 {note, offsets = [2, 1], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  %1 = vector.insert_strided_slice %v2x2, %0 {offsets = [1, 2], strides = [1, 1]} : vector<2x2xf32> into vector<3x4xf32>
  %2 = vector.insert_strided_slice %vs4, %vs2xs4 {offsets = [1, 0], strides = [1]} : vector<[4]xf32> into vector<[2]x[4]xf32>
  return
}

// -----

// case: insert-slice-element: the element type stays
func.func @f(%i2: vector<2xi32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.insert_strided_slice %i2, %v4 {offsets = [0], strides = [1]} : vector<2xi32> into vector<4xf32>
  return
}

// -----

// case: insert-slice-offsets: an offset for each dimension
func.func @f(%v2: vector<2xf32>, %v3x4: vector<3x4xf32>) {
  // expected-error @+1 {{an offset for each dimension}}
  %0 = vector.insert_strided_slice %v2, %v3x4 {offsets = [0], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

// case: insert-slice-rank: the value has no higher rank
func.func @f(%v1x2: vector<1x2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{higher rank}}
  %0 = vector.insert_strided_slice %v1x2, %v4 {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32>
  return
}

// -----

// case: insert-slice-strides: a stride of 1 for each dimension of the value
func.func @f(%v2: vector<2xf32>, %v3x4: vector<3x4xf32>) {
  // expected-error @+1 {{needs the strides [1]}}
  %0 = vector.insert_strided_slice %v2, %v3x4 {offsets = [0, 0], strides = [1, 1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

// case: insert-slice-offset: a leading offset lies inside
func.func @f(%v2: vector<2xf32>, %v3x4: vector<3x4xf32>) {
  // expected-error @+1 {{offset outside}}
  %0 = vector.insert_strided_slice %v2, %v3x4 {offsets = [3, 0], strides = [1]} : vector<2xf32> into vector<3x4xf32>
  return
}

// -----

// case: insert-slice-end: the box ends inside
func.func @f(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{cannot fit 2 lanes from offset 3}}
  %0 = vector.insert_strided_slice %v2, %v4 {offsets = [3], strides = [1]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

// case: insert-slice-fixed: a fixed box in a scalable dimension
func.func @f(%v4: vector<4xf32>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{scalable dimension whole}}
  %0 = vector.insert_strided_slice %v4, %vs4 {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

// case: insert-slice-scalable: part of a scalable dimension
func.func @f(%vs2: vector<[2]xf32>, %vs4: vector<[4]xf32>) {
  // expected-error @+1 {{scalable dimension whole}}
  %0 = vector.insert_strided_slice %vs2, %vs4 {offsets = [0], strides = [1]} : vector<[2]xf32> into vector<[4]xf32>
  return
}

// -----

// case: scalable-runs: fixed and scalable runs
func.func @f(%v2: vector<2xf32>, %vs8: vector<[8]xf32>) {
  %0 = vector.scalable.insert %v2, %vs8[6] {note} : vector<2xf32> into vector<[8]xf32>
  %1 = vector.scalable.extract %0[4] {note} : vector<[4]xf32> from vector<[8]xf32>
  %2 = vector.scalable.insert %1, %0[0] : vector<[4]xf32> into vector<[8]xf32>
  %3 = vector.scalable.extract %0[16] : vector<8xf32> from vector<[8]xf32>
  return
}

// -----

// case: scalable-extract-fixed: the source is scalable
func.func @f(%v8: vector<8xf32>) {
  // expected-error @+1 {{a scalable vector of rank 1}}
  %0 = vector.scalable.extract %v8[0] : vector<4xf32> from vector<8xf32>
  return
}

// -----

// case: scalable-extract-rank: the run has rank 1
func.func @f(%vs8: vector<[8]xf32>) {
  // expected-error @+1 {{a vector of rank 1}}
  %0 = vector.scalable.extract %vs8[0] : vector<2x2xf32> from vector<[8]xf32>
  return
}

// -----

// case: scalable-extract-position: the position is a multiple of the run
func.func @f(%vs8: vector<[8]xf32>) {
  // expected-error @+1 {{a multiple of 4}}
  %0 = vector.scalable.extract %vs8[2] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

// case: scalable-extract-element: the element type stays
func.func @f(%vs8: vector<[8]xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.scalable.extract %vs8[0] : vector<4xi32> from vector<[8]xf32>
  return
}

// -----

// case: scalable-insert-fixed: the destination is scalable
func.func @f(%v4: vector<4xf32>, %v8: vector<8xf32>) {
  // expected-error @+1 {{a scalable vector of rank 1}}
  %0 = vector.scalable.insert %v4, %v8[0] : vector<4xf32> into vector<8xf32>
  return
}

// -----

// case: scalable-insert-position: the position is a multiple of the run
func.func @f(%v4: vector<4xf32>, %vs8: vector<[8]xf32>) {
  // expected-error @+1 {{a multiple of 4}}
  %0 = vector.scalable.insert %v4, %vs8[2] : vector<4xf32> into vector<[8]xf32>
  return
}

// -----

// case: scalable-insert-element: the element type stays
func.func @f(%i4: vector<4xi32>, %vs8: vector<[8]xf32>) {
  // expected-error @+1 {{needs one element type}}
  %0 = vector.scalable.insert %i4, %vs8[0] : vector<4xi32> into vector<[8]xf32>
  return
}
