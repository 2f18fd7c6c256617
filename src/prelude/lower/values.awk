# Instructions, values, their ownership and calls.
#
# A value is numbered, and has a name in SIL, a type and a form: "address", "trivial", "borrowed",
# "owned" or "literal". Whatever must be ended or destroyed is on a stack of cleanups. A temporary
# is moved where something consumes it, which cancels its cleanup; any other value is copied.

function emit(instruction) {
    body = body "  " instruction "\n"
}

function fresh_name() {
    return "%" name_count++
}

function define(instruction,    name) {
    name = fresh_name()
    emit(name " = " instruction)
    return name
}

function new_block() {
    return "bb" ++block_count
}

function start_block(label) {
    body = body label ":\n"
    is_reachable = 1
}

function terminate(instruction) {
    emit(instruction)
    is_reachable = 0
}

function push_cleanup(text) {
    cleanup[++cleanup_count] = text
    cancelled_in[cleanup_count] = 0
    return cleanup_count
}

# Emits the cleanups above `floor`, and leaves them in place for other paths.
function emit_cleanups(floor,    i, deferred) {
    for (i = cleanup_count; i > floor; i--) {
        deferred = cleanup[i]
        if (sub(/^defer /, "", deferred))
            lower_simple_statement(deferred)
        else if (!cancelled_in[i])
            emit(cleanup[i])
    }
}

function pop_cleanups(floor) {
    if (is_reachable)
        emit_cleanups(floor)
    cleanup_count = floor
}

function new_value(name, type, form) {
    value_name[++value_count] = name
    value_type[value_count] = type
    value_form[value_count] = form
    return value_count
}

# Takes charge of an initialised address, or of an object at +1.
function temporary(name, type, is_address,    is_trivial, value) {
    is_trivial = category(type) == "trivial"
    value = new_value(name, type, is_address ? "address" : is_trivial ? "trivial" : "owned")
    is_temporary[value] = 1
    if (!is_trivial)
        value_cleanup[value] = push_cleanup((is_address ? "destroy_addr " : "destroy_value ") name)
    return value
}

function borrowed(name, type) {
    return new_value(name, type, category(type) == "trivial" ? "trivial" : "borrowed")
}

# Whether the value may be moved from; if so, it now has been.
function consume(value) {
    if (is_temporary[value] && value_cleanup[value])
        cancelled_in[value_cleanup[value]] = scope_depth
    return is_temporary[value]
}

function allocate(type,    name) {
    name = define("alloc_stack $" sil_type(type))
    push_cleanup("dealloc_stack " name)
    return name
}

# The Builtin type inside a number, however deeply.
function scalar_inside(type) {
    return type ~ /^Builtin/ ? type : scalar_inside(part_type[type, 1])
}

function wrap_scalar(name, type) {
    if (type ~ /^Builtin/ || is_tuple(type))
        return name
    return define("struct $" type " (" wrap_scalar(name, part_type[type, 1]) ")")
}

function unwrap_scalar(value) {
    while (part_count[value_type[value]] == 1)
        value = project(value, part_name[value_type[value], 1])
    return object(value)
}

function literal(text, type,    scalar) {
    if (text == "nil")
        return make_case(type, "none", 0)
    if (kind_of[type] == "" && type !~ /^Builtin/)
        fail("a literal cannot be a " type)
    scalar = scalar_inside(type)
    if (text ~ /^"/)
        text = "string_literal utf8 " text
    else if (scalar !~ /FPIEEE/)
        text = "integer_literal $" scalar ", " (text == "true" ? -1 : text == "false" ? 0 : text)
    else if (text ~ /^0/)
        text = "float_literal $" scalar ", " (text == "0" ? "0x0" : text)
    else
        text = "builtin \"sitofp_Int64_" substr(scalar, 9) "\"(" \
            define("integer_literal $Builtin.Int64, " text) ") : $" scalar
    return new_value(wrap_scalar(define(text), type), type, "trivial")
}

# Gives a literal the type that its context asks for, or else its own.
function typed(value, type) {
    if (value_form[value] != "literal")
        return value
    return literal(value_name[value], type == "" ? value_type[value] : type)
}

# The name of the value as an object that is not consumed.
function object(value,    name) {
    value = typed(value)
    if (value_form[value] != "address")
        return value_name[value]
    if (category(value_type[value]) == "trivial")
        return define("load [trivial] " value_name[value])
    name = define("load_borrow " value_name[value])
    push_cleanup("end_borrow " name)
    return name
}

function borrowed_object(value,    name) {
    if (value_form[value] != "owned")
        return object(value)
    name = define("begin_borrow " value_name[value])
    push_cleanup("end_borrow " name)
    return name
}

# The name of the value as an object at +1.
function owned_object(value) {
    if (category(value_type[value]) == "trivial")
        return object(value)
    if (value_form[value] == "address")
        return define("load [" (consume(value) ? "take" : "copy") "] " value_name[value])
    return consume(value) ? value_name[value] : define("copy_value " value_name[value])
}

function store(value, address, is_initial,    qualifier) {
    qualifier = category(value_type[value]) == "trivial" ? "trivial" : is_initial ? "init" : "assign"
    if (category(value_type[value]) == "address")
        emit("copy_addr " (consume(value) ? "[take] " : "") value_name[value] " to " \
             (is_initial ? "[init] " : "") address)
    else
        emit("store " owned_object(value) " to [" qualifier "] " address)
}

function copy_to_stack(value,    name) {
    name = allocate(value_type[value])
    store(value, name, 1)
    return temporary(name, value_type[value], 1)
}

function in_memory(value) {
    return value_form[value] == "address" ? value : copy_to_stack(value)
}

function temporary_in_memory(value) {
    return value_form[value] == "address" && is_temporary[value] ? value : copy_to_stack(value)
}

function part_reference(type, name) {
    return is_tuple(type) ? name : "#" head(type) "." name
}

function part_address(address, type, name) {
    return define((is_tuple(type) ? "tuple" : "struct") "_element_addr " address ", " \
                  part_reference(type, name))
}

function type_of_part(type, name,    count, names, types, i) {
    count = parts_of(type, names, types)
    for (i = 1; i <= count; i++)
        if (names[i] "" == name "")
            return types[i]
    return ""
}

function project(value, name,    type, part) {
    type = value_type[value]
    part = type_of_part(type, name)
    if (kind_of[head(type)] == "class")
        return new_value(define("ref_element_addr " borrowed_object(value) ", " \
                                part_reference(type, name)), part, "address")
    if (value_form[value] == "address")
        return new_value(part_address(value_name[value], type, name), part, "address")
    return borrowed(define((is_tuple(type) ? "tuple" : "struct") "_extract " \
                           borrowed_object(value) ", " part_reference(type, name)), part)
}

function make_aggregate(type, values, count,    names, types, i, list, address) {
    if (parts_of(type, names, types) != count)
        fail("wrong number of parts for " type)
    for (i = 1; i <= count; i++)
        values[i] = typed(values[i], types[i])
    if (category(type) != "address") {
        for (i = 1; i <= count; i++)
            list = join(list, owned_object(values[i]))
        return temporary(define((is_tuple(type) ? "tuple" : "struct") " $" type " (" list ")"), type)
    }
    address = allocate(type)
    for (i = 1; i <= count; i++)
        store(values[i], part_address(address, type, names[i]), 1)
    return temporary(address, type, 1)
}

function case_reference(type, name) {
    return part_reference(type, name) "!enumelt"
}

function make_case(type, name, payload,    address) {
    name = case_reference(type, name)
    if (category(type) != "address")
        return temporary(define("enum $" type ", " join(name, payload ? owned_object(payload) : "")),
                         type)
    address = allocate(type)
    if (payload)
        store(payload, define("init_enum_data_addr " address ", " name), 1)
    emit("inject_enum_addr " address ", " name)
    return temporary(address, type, 1)
}

function pass_argument(value, passing) {
    if (passing == "@inout" && value_form[value] != "address")
        fail("an inout argument must be in memory")
    if (passing == "@in") {
        value = temporary_in_memory(value)
        consume(value)
    }
    if (is_indirect(passing))
        return value_name[in_memory(value)]
    return passing == "@owned" ? owned_object(value) : object(value)
}

# A type of the signature, as it is for a call with these generic arguments.
function at_call(type, signature, types) {
    return resolve(substitute(type, generic_names[signature], types))
}

# Where the callee throws, the caller cleans up and throws the same.
function emit_try_apply(call, signature, direct_type,    normal, failure, name, error) {
    normal = new_block()
    failure = new_block()
    terminate("try_apply " call ", normal " normal ", error " failure)
    error = has_indirect_error(signature) ? "" : fresh_name()
    start_block(failure (error == "" ? "" : "(" error " : @owned $any Error)"))
    emit_cleanups(0)
    terminate("br " throw_block() (error == "" ? "" : "(" error ")"))
    name = fresh_name()
    start_block(normal "(" block_argument(name, direct_type) ")")
    return name
}

function block_argument(name, type) {
    return name " : " (category(type) == "trivial" ? "$" : "@owned $") sil_type(type)
}

function emit_begin_apply(call, type,    yielded, token) {
    yielded = fresh_name()
    token = fresh_name()
    emit("(" yielded ", " token ") = begin_apply " call)
    push_cleanup("end_apply " token " as $()")
    return new_value(yielded, type, "address")
}

function pass_arguments(signature, types, values,    i, type, list) {
    for (i = 1; i <= parameter_count[signature]; i++) {
        type = at_call(parameter_type[signature, i], signature, types)
        list = join(list, type ~ /^@thi/ ? define("metatype $" type) \
                    : pass_argument(typed(values[i], type), parameter_passing[signature, i]))
    }
    return list
}

# Several direct results come as a tuple, and must be trivial.
function collect_results(signature, type, slot, direct, is_several,    i, part) {
    call_result[1] = 0
    for (i = 1; i <= result_count[signature]; i++)
        if (i in slot)
            call_result[i] = temporary(slot[i], type[i], 1)
        else if (is_several)
            call_result[i] = temporary(define("tuple_extract " direct ", " part++), type[i])
        else
            call_result[i] = temporary(direct, type[i])
    return call_result[1]
}

# Gives the first result, and leaves them all in `call_result`. `values` omits the metatype.
function emit_call(callee, callee_type, signature, types, values,    i, type, slot, list, floor,
                   direct_types, call, direct) {
    for (i = 1; i <= result_count[signature]; i++) {
        type[i] = at_call(result_type[signature, i], signature, types)
        if (is_indirect(result_passing[signature, i]))
            list = join(list, slot[i] = allocate(type[i]))
        else
            direct_types = join(direct_types, type[i])
    }
    if (has_indirect_error(signature))
        list = join(list, error_address)
    floor = cleanup_count
    list = join(list, pass_arguments(signature, types, values))
    call = callee (types == "" ? "" : "<" types ">") "(" list ") : $" callee_type
    if (yield_type[signature] != "")
        return emit_begin_apply(call, at_call(yield_type[signature], signature, types))
    direct = error_type[signature] == "" ? define("apply " call) \
        : emit_try_apply(call, signature, direct_types == "" ? "()" : direct_types)
    pop_cleanups(floor)
    return collect_results(signature, type, slot, direct, find_outside(direct_types, ","))
}

# Completes `types` from the arguments whose parameters are bare generic parameters.
function infer_generics(callee, types, values,    names, known, count, i, j) {
    count = split_outside(generic_names[callee], names, ",")
    for (i = split_outside(types, known, ",") + 1; i <= count; i++) {
        for (j = 1; parameter_type[callee, j] != names[i]; j++)
            if (j > parameter_count[callee])
                fail("cannot infer " names[i] " for " function_name[callee])
        types = join(types, value_type[values[j]])
    }
    return types
}

# Calls a function or a requirement of `owner`. `types` are its own generic arguments, if written.
function call_function(callee, owner, types, values, count,    type, name) {
    if (count != parameter_count[callee] - is_static[callee])
        fail("wrong number of arguments for " function_name[callee])
    if (owner_of[callee] == "Self")
        types = join(owner, types)
    else if (owner_generics[callee] != "")
        types = join(arguments(owner), types)
    types = infer_generics(callee, types, values)
    type = reference_type(callee)
    if (is_requirement[callee])
        name = define("witness_method $" owner ", " requirement_member(callee) " : " \
                      formal_type(callee) " : $" type)
    else
        name = define("function_ref @" function_symbol[callee, 1] " : $" type)
    return emit_call(name, type, callee, types, values)
}

# A member of the type itself wins over a requirement, and that over a protocol's extension.
function call_member(owner, name, types, values, count) {
    if (owner != "Self" && (head(owner), name) in member)
        return call_function(member[head(owner), name], owner, types, values, count)
    if (name in requirement)
        return call_function(requirement[name], owner, types, values, count)
    if (!(("Self", name) in member))
        fail(owner " has no member " name)
    return call_function(member["Self", name], owner, types, values, count)
}
