// case: poison: of any type, with or without its constant
%0 = ub.poison : i32
%1 = ub.poison <#ub.poison> : vector<[4]xf32>
%2 = ub.poison {note} : tuple<i1, none>
%3 = "ub.poison"() : () -> memref<?xf32>

// -----

// case: unreachable: it ends any block
func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  ub.unreachable
^b:
  ub.unreachable {note}
}
