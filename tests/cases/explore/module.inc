sil_stage canonical

import Builtin
import Swift

struct Inner {
  @_hasStorage var x: Int { get set }
}

struct Outer {
  @_hasStorage var inner: Inner { get set }
}

class Unused {
}

sil_global hidden @shared : $Outer
sil_global hidden @unused : $Int

sil_scope 1 { parent @other : $@convention(thin) () -> () }
sil_scope 2 { parent @$s1m4pickyySiSgF : $@convention(thin) (Optional<Int>) -> () }
sil_scope 3 { loc "m.swift":1:1 parent 2 }

sil hidden [ossa] @other : $@convention(thin) () -> () {
bb0:
  %0 = tuple ()
  return %0, scope 1
}

sil hidden [ossa] @$s1m4pickyySiSgF : $@convention(thin) (Optional<Int>) -> () {
bb0(%0 : $Optional<Int>):
  switch_enum %0, case #Optional.some!enumelt: bb1, default bb2

bb1(%2 : $Int):
  %3 = global_addr @shared : $*Outer
  %4 = function_ref @other : $@convention(thin) () -> ()
  %5 = apply %4() : $@convention(thin) () -> (), scope 3
  return %5

bb2:
  %7 = string_literal utf8 "\"\\N &lt;"
  unreachable
}

sil_vtable Unused {
  #Unused.deinit!deallocator: @other
}
