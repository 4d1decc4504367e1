// Every statement, with jumps out of each kind of construct.

@group(0) @binding(0) var<storage, read_write> data: array<i32>;

override limit: i32 = 6;
const PRIMES = array(2, 3, 5, 7);
var<private> calls = limit * 2;

fn classify(x: i32) -> i32 {
  calls += 1;
  switch x {
    case 0, 1: { return -1; }
    case 2, default, 3: {
      if x > 9 { break; }
      return x / (x - 2) + x % 3;
    }
    case -4: {}
  }
  if x < 0 { return 0; } else if x < 20 { return 1; } else { return PRIMES[x]; }
}

fn first_even(start: i32) -> i32 {
  for (var x = start; ; x++) {
    if x % 2 == 0 { return x; }
  }
}

fn bump(p: ptr<function, i32>) { *p += 1; }

fn bump_twice(p: ptr<function, array<i32, 4>>, at: i32) {
  bump(&(*p)[at]);
  bump(&(*p)[1]);
}

@compute @workgroup_size(select(1, limit + 2, limit > 0))
fn main(@builtin(global_invocation_id) id: vec3u) {
  var counts: array<array<i32, 4>, 2>;
  var i = 0;
  loop {
    let step = data[id.x] + 1;
    let slot = &counts[i & 1][i];
    var fresh: i32;
    fresh += i;
    if i == 3 { continue; }
    switch i {
      case 4: { continue; }
      default: { bump_twice(&counts[id.y], fresh); }
    }
    continuing {
      i += step;
      *slot <<= u32(i);
      break if i >= limit;
    }
  }
  for (var j = 0u; j < arrayLength(&data) && classify(i) != 0; j++) {
    while data[j] > 0 || calls < 0 {
      data[j] -= counts[1][j];
      if data[j] == 7 { return; }
    }
  }
  { data[2] = first_even(-i); }
}
