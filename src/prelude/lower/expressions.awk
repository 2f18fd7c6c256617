# Expressions. The parser eats `input`, and emits instructions as it goes.

function accept(text) {
    sub(/^ +/, "", input)
    if (substr(input, 1, length(text)) != text)
        return 0
    input = substr(input, length(text) + 1)
    return 1
}

# Takes what the anchored `pattern` matches, or gives "".
function take(pattern,    text) {
    if (!match(input, pattern))
        return ""
    text = substr(input, 1, RLENGTH)
    input = substr(input, RLENGTH + 1)
    return text
}

function take_enclosed(opening,    text) {
    if (substr(input, 1, 1) != opening)
        return ""
    text = enclosed(input)
    input = substr(input, length(text) + 3)
    return text
}

function expect(text) {
    if (!accept(text))
        fail("expected " text " before `" input "`")
}

# `Self` stands for the type that is being extended.
function written_type(text) {
    return resolve_list(substitute(text, "Self", owner_of[current]))
}

function take_type(    text, segment) {
    while ((segment = take("^\\.?_*[A-Z][A-Za-z0-9_]*")) != "")
        text = text segment (input ~ /^</ ? "<" take_enclosed("<") ">" : "")
    return written_type(text)
}

function parse_list(values, closing,    count) {
    if (accept(closing))
        return 0
    do
        values[++count] = parse_expression(1)
    while (accept(","))
    expect(closing)
    return count
}

function parse_arguments(values) {
    return substr(input, 1, 1) == "(" && accept("(") ? parse_list(values, ")") : 0
}

function variable(name) {
    if (!environment[name])
        fail("unknown value " name)
    return environment[name]
}

# sil<Type>(instruction): one instruction as it is written, but for the names of values.
function parse_instruction(type,    text, instruction, operand, is_borrowed) {
    text = take_enclosed("(")
    while (match(text, /move\(%[A-Za-z]+\)|%[A-Za-z_.]+/)) {
        instruction = instruction substr(text, 1, RSTART - 1)
        operand = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        instruction = instruction \
            (operand ~ /^move/ ? owned_object(evaluate(operand)) : value_name[evaluate(operand)])
    }
    instruction = instruction text
    if (type == "") {
        emit(instruction)
        return 0
    }
    if (sub(/^\*/, "", type))
        return new_value(define(instruction), type, "address")
    is_borrowed = sub(/^borrowed /, "", type)
    return is_borrowed ? borrowed(define(instruction), type) : temporary(define(instruction), type)
}

# builtin<Type>(name, operands): numbers are unwrapped, and the result is wrapped. A literal has
# the type of the first operand, or else of the result.
function parse_builtin(type,    name, values, count, i, list, scalar) {
    expect("(")
    name = take("^[A-Za-z0-9_]+")
    accept(",")
    count = parse_list(values, ")")
    for (i = 1; i <= count; i++) {
        scalar = value_form[values[1]] == "literal" ? type : value_type[values[1]]
        list = join(list, unwrap_scalar(typed(values[i], value_type[values[i]] == "Int" ? scalar : "")))
    }
    scalar = is_tuple(type) ? type : scalar_inside(type)
    return new_value(wrap_scalar(define("builtin \"" name "\"(" list ") : $" scalar), type), type,
                     "trivial")
}

# tail<Element>(object, offset): an element that follows a class instance.
function tail_element(type, instance, offset,    base) {
    offset = define("builtin \"truncOrBitCast_Int64_Word\"(" unwrap_scalar(typed(offset)) \
                    ") : $Builtin.Word")
    base = define("ref_tail_addr " borrowed_object(instance) ", $" type)
    return new_value(define("index_addr " base ", " offset), type, "address")
}

# move(value) lets a variable, or any memory, be consumed. Memory must then be initialised again.
function moved(value,    alias_value) {
    alias_value = new_value(value_name[value], value_type[value], value_form[value])
    is_temporary[alias_value] = 1
    value_cleanup[alias_value] = value_cleanup[value]
    return alias_value
}

# bind<Types>(function, values): a closure that captures the function's last arguments.
function parse_closure(types,    callee, values, count, i, captures, parameters, reference) {
    expect("(")
    callee = member["", take("^[A-Za-z]+")]
    accept(",")
    count = parse_list(values, ")")
    for (i = 1; i <= count; i++)
        captures = join(captures, owned_object(values[i]))
    for (i = 1; i <= parameter_count[callee] - count; i++)
        parameters = join(parameters, formal_parameter(callee, i))
    reference = define("function_ref @" function_symbol[callee, 1] " : $" reference_type(callee))
    reference = reference (types == "" ? "" : "<" types ">") "(" captures ") : $" reference_type(callee)
    return temporary(define("partial_apply [callee_guaranteed] " reference),
                     at_call("(" parameters ") -> " result_type[callee, 1], callee, types))
}

function parse_free_call(name,    types, values, count) {
    types = written_type(take_enclosed("<"))
    if (name == "sil")
        return parse_instruction(types)
    if (name == "builtin")
        return parse_builtin(types)
    if (name == "bind")
        return parse_closure(types)
    count = parse_arguments(values)
    if (name == "tail")
        return tail_element(types, values[1], values[2])
    if (name == "move")
        return moved(values[1])
    if (name == "some")
        return make_case("Optional<" value_type[values[1]] ">", "some", typed(values[1]))
    if (!(("", name) in member))
        fail("unknown function " name)
    return call_function(member["", name], "", types, values, count)
}

# Type{parts}, Enum.case or Type.staticMember(arguments)
function parse_type_expression(    type, values, count, name, types) {
    type = take_type()
    if (accept("{")) {
        count = parse_list(values, "}")
        return make_aggregate(type, values, count)
    }
    expect(".")
    name = take("^[A-Za-z0-9_]+")
    types = written_type(take_enclosed("<"))
    count = parse_arguments(values)
    if (kind_of[head(type)] == "enum" && type_of_part(type, name) != "")
        return make_case(type, name, count ? values[1] : 0)
    return call_member(type, name, types, values, count)
}

function parse_primary(    text, value) {
    if (accept("(")) {
        value = parse_expression(1)
        expect(")")
        return value
    }
    if ((text = take("^%[A-Za-z0-9_]+")) != "")
        return variable(text)
    if ((text = take("^(-?[0-9]+|0x[0-9A-F]+)")) != "")
        return new_value(text, "Int", "literal")
    if ((text = take("^\"[^\"]*\"")) != "")
        return new_value(text, "Builtin.RawPointer", "literal")
    if (input ~ /^_*[A-Z]/)
        return parse_type_expression()
    if ((text = take("^[a-z_][A-Za-z0-9_]*")) == "")
        fail("expected an expression before `" input "`")
    return text ~ /^(true|false|nil)$/ ? new_value(text, "Bool", "literal") : parse_free_call(text)
}

# value.property, value.method<Types>(arguments), where empty parentheses may be left out
function parse_member(value,    name, types, values, count) {
    name = take("^[A-Za-z0-9_]+")
    if (type_of_part(value_type[value], name) != "" && input !~ /^\(/)
        return project(value, name)
    types = written_type(take_enclosed("<"))
    count = parse_arguments(values)
    values[++count] = value
    return call_member(value_type[value], name, types, values, count)
}

function test_case(value, name,    address, yes, no) {
    address = value_name[in_memory(value)]
    yes = define("integer_literal $Builtin.Int1, -1")
    no = define("integer_literal $Builtin.Int1, 0")
    name = define("select_enum_addr " address ", case " case_reference(value_type[value], name) \
                  ": " yes ", default " no " : $Builtin.Int1")
    return new_value(wrap_scalar(name, "Bool"), "Bool", "trivial")
}

function parse_operand(    value, values, type) {
    if (accept("!")) {
        values[1] = parse_operand()
        return call_member("Bool", "!", "", values, 1)
    }
    value = parse_primary()
    while (input ~ /^[.(]/) {
        if (accept(".")) {
            value = parse_member(value)
        } else {
            type = value_type[value]
            parse_arguments(values)
            value = emit_call(object(value), sil_type(type), closure_signature(type), "", values)
        }
    }
    return take("^ is ") == "" ? value : test_case(value, take("^[A-Za-z]+"))
}

function precedence(operator) {
    if (operator ~ /^(&?\*|\/|%|&?<<|&?>>)$/)
        return 5
    if (operator ~ /^(&?[-+]|\.\.[.<])$/)
        return 4
    if (operator ~ /^([<>]=?|[=!]=)$/)
        return 3
    return operator ~ /=$/ ? 1 : 2
}

# An operator has a space on each side, and is a static member of its first operand that is no
# literal. `&` and `|` bind less tightly than comparisons, and evaluate both sides.
function parse_expression(lowest,    values, operator, owner) {
    values[1] = parse_operand()
    while (match(input, /^ [-+*\/%&|^<>=!.]+ /) &&
           precedence(substr(input, 2, RLENGTH - 2)) >= lowest) {
        operator = trim(take("^ [^ ]+ "))
        values[2] = parse_expression(precedence(operator) + 1)
        owner = value_type[values[value_form[values[1]] == "literal" ? 2 : 1]]
        values[1] = call_member(owner, operator, "", values, 2)
    }
    return values[1]
}

function evaluate(text,    outer, value) {
    outer = input
    input = text
    value = parse_expression(1)
    if (trim(input) != "")
        fail("unexpected `" input "`")
    input = outer
    return value
}
