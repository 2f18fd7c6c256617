sil_stage canonical

import Builtin
import Swift

protocol P {
  func f()
}

struct S : P {
  @_hasStorage var x: Int { get set }
  func f()
}

class C {
  func m()
}

sil_global hidden @counter : $Int

sil_global @limit : $Int = {
  %0 = integer_literal $Builtin.Int64, 7
  %initval = struct $Int (%0 : $Builtin.Int64)
}

sil_scope 1 { loc "m.swift":1:1 parent @$s1m4pickyAA1CCSb_A2DtF : $@convention(thin) (Builtin.Int1, @guaranteed C, @guaranteed C) -> @owned C }

// pick(_:_:_:)
sil [ossa] @$s1m4pickyAA1CCSb_A2DtF : $@convention(thin) (Builtin.Int1, @guaranteed C, @guaranteed C) -> @owned C {
bb0(%0 : $Builtin.Int1, %1 : @guaranteed $C, %2 : @guaranteed $C):
  cond_br %0, bb1, bb2, loc "m.swift":2:3, scope 1

bb1:
  %4 = copy_value %1 : $C                         // user: %5
  br bb3(%4 : $C)

bb2:
  %6 = copy_value %2 : $C
  br bb3(%6 : $C)

bb3(%8 : @owned $C):
  return %8 : $C
}

sil @open : $@convention(thin) (@in_guaranteed any P, @in_guaranteed any P) -> () {
bb0(%0 : $*any P, %1 : $*any P):
  %2 = open_existential_addr immutable_access %0 : $*any P to $*@opened("11111111-0000-0000-0000-000000000000", any P) Self
  %3 = open_existential_addr immutable_access %1 : $*any P to $*@opened("22222222-0000-0000-0000-000000000000", any P) Self
  %4 = alloc_stack $@opened("11111111-0000-0000-0000-000000000000", any P) Self
  dealloc_stack %4 : $*@opened("11111111-0000-0000-0000-000000000000", any P) Self
  %6 = string_literal utf8 "%0 bb1 // 33333333-0000-0000-0000-000000000000"
  %7 = tuple ()
  return %7 : $()
}

sil @method : $@convention(method) (@guaranteed C) -> ()
sil @witness : $@convention(witness_method: P) (@in_guaranteed S) -> ()

sil_vtable C {
  #C.m: (C) -> () -> () : @method
}

sil_witness_table hidden S: P module m {
  method #P.f: <Self where Self : P> (Self) -> () -> () : @witness
}
