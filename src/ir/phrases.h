/* Pieces that several formats share. Only the files that expand ops.def and forms.def see them. */
#ifndef IR_IR_PHRASES_H
#define IR_IR_PHRASES_H

#define ACCESS                                                                      \
    "{:flags init read modify deinit unknown static dynamic unsafe signed builtin " \
    "no_nested_conflict}"
#define ADDRESS_CAST \
    "{source_type:swift_type} in {source:operand} to {target_type:swift_type} in {target:operand}"
#define APPLY_FLAGS "{:flags nothrow noasync callee_isolation caller_isolation}"
#define ARGUMENTS "{?({+{arguments:argument}})|()}"
#define CALL "{callee:value}{?<{+{:substitution}}>}({,{arguments:value}}) : {type:type}"
#define CAST "{source:operand} to {target:type}"
#define CAST_FLAGS "{:flags prohibit_isolated_conformances}"
#define COPY "{?{:flag take} }{source:value} to {:flags init initialization}{destination:operand}"
#define COUNTED "{:flags nonatomic}{value:operand}"
#define COUNTS "{* {:count}}"
#define EDGE_COUNT "{? {:mark}{:count}}"
#define FORWARDING "{?, forwarding: {forwarding:ownership}}"
#define METHOD "{object:operand}, {method:member}{? : {formal:swift_type}}, {type:type}"
#define OUTCOMES ", {success:block}, {failure:block}" COUNTS
#define SELECT                                                                              \
    "{enum:operand}{*, case {cases:member}: {values:value}}{?, default {default:value}} : " \
    "{type:type}"
#define SWITCH                                                        \
    "{enum:operand}{*, case {:label}: {targets:block}" EDGE_COUNT "}" \
    "{?, default {default:block}" EDGE_COUNT "}"
#define TAIL_ELEMENTS "{*[tail_elems {tail_types:type} * {tail_counts:operand}] }"

/* The source variable that debug information describes. */
#define VARIABLE                                                       \
    "{*, {!{:word let var implicit}|name {name:string}"                \
    "|{:parenthesis}name {name:string})"                               \
    "|(name {name:string}{:location}{:scope})|argno {argument:number}" \
    "|type {variable_type:type}|expr {expression:expression}}}"

#define KEY_PATH_FUNCTION " {:symbol} : {:type}"
#define KEY_PATH_COMPONENT                                                    \
    "{!{component:word stored_property} {:member} : {:type}"                  \
    "|{component:word tuple_element} #{:number} : {:type}"                    \
    "|{component:word optional_chain optional_force optional_wrap} : {:type}" \
    "|{component:word gettable_property settable_property method} {:type}"    \
    "{*{!,  {:word id}|, {:word getter setter indices_equals indices_hash}}"  \
    "{!" KEY_PATH_FUNCTION "| {:member}{? : {:swift_type}}}"                  \
    "|, {:word indices} [{,%${:number} : {:type} : {:type}}]"                 \
    "|, {:word external} {:member}{?<{+{:substitution}}>{:mark}}}}"

#define LINKAGE                                                                                    \
    "{?{linkage:word public non_abi public_non_abi package package_non_abi hidden shared private " \
    "public_external package_external hidden_external shared_external private_external} }"
#define SERIALIZED "{:flags serialized serialized_for_package serializable}"
#define REQUIREMENT "({subject:swift_type}: {protocol:swift_type}): {conformance:text}"
#define FUNCTION_ATTRIBUTES                                                                        \
    "ossa canonical serialized serialized_for_package transparent thunk reabstraction_thunk "      \
    "signature_optimized_thunk back_deployed_thunk distributed_thunk "                             \
    "distributed_proxy_adhoc_thunk "                                                               \
    "always_inline heuristic_always_inline noinline _semantics _specialize clang asmname section " \
    "used available weak_imported global_init global_init_once_fn lazy_getter exact_self_class "   \
    "readnone readonly readwrite releasenone Onone Ospeed Osize no_locks no_allocation "           \
    "no_runtime "                                                                                  \
    "no_existentials no_objc_bridging manual_ownership perf_constraint dynamically_replacable "    \
    "dynamic_replacement_for objc_replacement_for without_actually_escaping distributed "          \
    "runtime_accessible lexical_lifetimes unsafe_nonescapable_result no_onstack_pack_metadata "    \
    "use_onstack_pack_metadata stack_protection ref_adhoc_requirement_witness "                    \
    "isolation noimplicitcopy serializable _weakLinked"

#endif
