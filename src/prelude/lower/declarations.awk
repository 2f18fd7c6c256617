# Lowers the prelude's sources (*.model, described in docs/prelude.md) to OSSA SIL.
# This file reads declarations and writes functions and witness tables; its siblings do the rest.
#
# Usage: awk -f EACH.awk... types.swift FILE.model...

{
    place = FILENAME ":" FNR
    sub(/(^| )\/\/.*/, "")
    text = trim($0)
    if (text == "")
        next
    if (FILENAME ~ /\.swift$/) {
        read_declaration(text)
    } else if (written[written_count] ~ /^[^|].*,$/) {
        written[written_count] = written[written_count] " " text
    } else {
        written[++written_count] = text
        written_place[written_count] = place
    }
}

END {
    if (has_failed)
        exit 1
    expand(1, written_count + 1)
    read_items()
    print "sil_stage raw"
    for (i = 1; i <= function_count; i++)
        write_function(functions[i])
    for (i = 1; i <= conformance_count; i++)
        write_conformance(conforming_type[i], conforming_generics[i], conformed_protocol[i])
    for (i = 1; i <= protocol_count; i++)
        write_conformance("Self", "Self", protocols[i])
}

# Templates

# {name} is the variable's text, and {#name} that text as a mangled identifier.
function fill_in(text,    result, name) {
    while (match(text, /\{#?[A-Za-z]+\}/)) {
        name = substr(text, RSTART + 1, RLENGTH - 2)
        result = result substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        result = result (sub(/^#/, "", name) ? length(template_value[name]) : "") template_value[name]
        if (!(name in is_template_variable))
            fail("unknown template variable " name)
    }
    return result text
}

function template_end(at,    depth) {
    for (; at <= written_count; at++)
        if ((depth += (written[at] ~ /^each /) - (written[at] == "end")) == 0)
            return at
    fail("`each` has no `end`")
}

# `each A B` is followed by rows `| a b`; `each A in a1 a2` lists the values of one variable.
function expand_template(at, end,    names, width, cells, text, count, i, j) {
    text = written[at]
    width = split(substr(text, 6, index(text " in ", " in ") - 6), names, " ")
    text = substr(text, index(text " in ", " in ") + 4)
    while (written[++at] ~ /^\| /)
        text = text substr(written[at], 2)
    count = split(fill_in(text), cells, " ")
    if (count % width != 0)
        fail("a row of the template is incomplete")
    for (i = 0; i < count; i += width) {
        for (j = 1; j <= width; j++) {
            is_template_variable[names[j]] = 1
            template_value[names[j]] = cells[i + j]
            gsub(/~/, " ", template_value[names[j]])
            template_value[names[j]] = trim(template_value[names[j]])
        }
        expand(at, end)
    }
}

function expand(at, limit,    end) {
    for (; at < limit; at++) {
        place = written_place[at]
        if (written[at] ~ /^each /) {
            expand_template(at, end = template_end(at))
            at = end
        } else {
            source[++source_count] = fill_in(written[at])
            source_place[source_count] = place
        }
    }
}

# Declarations

# extension Type[: Protocols] {, extension Protocol { or protocol Protocol {
function open_container(text,    is_protocol, at, count, name, i) {
    is_protocol = sub(/^protocol /, "", text)
    sub(/^extension /, "", text)
    sub(/ \{$/, "", text)
    at = find_outside(text ": ", ": ")
    container = substr(text, 1, at - 1)
    container_generics = container_protocol = ""
    is_in_protocol = is_protocol
    if (is_protocol)
        protocols[++protocol_count] = container
    if (kind_of[head(container)] == "") {
        container_protocol = container
        container = container_generics = "Self"
    } else if (kind_of[head(arguments(container))] == "") {
        container_generics = arguments(container)
    }
    count = split(substr(text, at + 2), name, ", ")
    for (i = 1; i <= count; i++) {
        conforming_type[++conformance_count] = container
        conforming_generics[conformance_count] = container_generics
        conformed_protocol[conformance_count] = name[i]
    }
}

function add_self(signature, modifiers, owner, is_thick) {
    if ((is_static[signature] = modifiers ~ /static/))
        add_parameter(signature, (is_thick ? "@thick " : "@thin ") owner ".Type")
    else if (owner != "")
        add_parameter(signature, "%self: " (modifiers ~ /mutating/ ? "inout " : \
                                            modifiers ~ /consuming/ ? "owned " : "") owner)
}

# [modifiers] func name[<generics>](parameters) ... followed by `{`, by `= expression` or by nothing
function read_function(text, prefixes,    modifiers, name, generics, at, signature) {
    modifiers = substr(text, 1, index(text, "func ") - 1)
    text = substr(text, length(modifiers) + 6)
    match(text, /^([A-Za-z0-9_]+|[^A-Za-z_ ]+ )/)
    name = trim(substr(text, 1, RLENGTH))
    text = substr(text, RLENGTH + 1)
    if (text ~ /^</) {
        generics = enclosed(text)
        text = after_bracket
    }
    sub(/ \{$/, "", text)
    at = find_outside(text " = ", " = ")
    signature = new_signature(substitute(substr(text, 1, at - 1), "Self", container))
    inline_result[signature] = substr(text, at + 3)
    add_self(signature, modifiers, container, container == "Self")
    function_name[signature] = name
    function_modifiers[signature] = modifiers
    owner_of[signature] = container
    protocol_of[signature] = container_protocol
    owner_generics[signature] = container_generics
    constraints[signature] = container == "Self" ? "Self : " container_protocol : ""
    while (match(generics, /[A-Za-z]+: [A-Za-z]+/)) {
        constraints[signature] = join(constraints[signature], substr(generics, RSTART, RLENGTH))
        sub(/: [A-Za-z]+/, "", generics)
    }
    own_generics[signature] = generics
    generic_names[signature] = join(container_generics, generics)
    read_prefixes(signature, prefixes)
    register_function(signature, name, modifiers ~ /default/)
    return signature
}

# The lines above a function: `@symbol`, of which there may be several, and `[attribute]`.
function read_prefixes(signature, prefixes,    count, prefix, i) {
    count = split(prefixes, prefix, "\n")
    for (i = 1; i < count; i++) {
        if (prefix[i] ~ /^@/)
            function_symbol[signature, ++symbol_count[signature]] = substr(prefix[i], 2)
        else
            function_attributes[signature] = function_attributes[signature] prefix[i] " "
    }
    if (!symbol_count[signature] && !is_in_protocol)
        function_symbol[signature, ++symbol_count[signature]] = \
            private_symbol(protocol_of[signature] == "" ? container : container_protocol,
                           function_name[signature])
}

function private_symbol(owner, name,    result, i, at) {
    for (i = 1; i <= length(name); i++) {
        at = index("+-*/%&|^<>=!~", substr(name, i, 1))
        result = result (at ? substr("psmdraoxlgent", at, 1) : substr(name, i, 1))
    }
    result = "_" head(owner) (name ~ /^[A-Za-z_]/ ? "_" : "_operator_") result
    gsub(/\./, "_", result)
    return ++symbol_uses[result] == 1 ? result : result symbol_uses[result]
}

# Of several members with one name, calls and witness tables get the first.
function register_function(signature, name, is_default) {
    if ((is_requirement[signature] = is_in_protocol)) {
        requirements[container_protocol, ++requirement_count[container_protocol]] = signature
        if (!(name in requirement))
            requirement[name] = signature
        return
    }
    functions[++function_count] = signature
    if (is_default)
        default_witness[name] = signature
    else if (!((head(container), name) in member))
        member[head(container), name] = signature
}

function skip_body(at,    depth) {
    for (depth = source[at] ~ /\{$/; depth > 0; depth += (source[at] ~ /\{$/) - (source[at] ~ /^}/))
        at++
    return at
}

function read_items(    at, text, prefixes, signature) {
    for (at = 1; at <= source_count; at++) {
        text = source[at]
        place = source_place[at]
        if (text ~ /^[@[]/) {
            prefixes = prefixes text "\n"
        } else if (text ~ /^([a-z]+ )*func /) {
            signature = read_function(text, prefixes)
            declared_at[signature] = at
            prefixes = ""
            at = skip_body(at)
        } else if (text ~ /^(extension|protocol) /) {
            open_container(text)
        } else if (text != "}") {
            fail("expected a declaration")
        }
        if (text == "}")
            container = container_generics = container_protocol = is_in_protocol = ""
    }
}

# Output

function function_type(signature,    representation, generics) {
    representation = owner_of[signature] == "" ? "thin" : "method"
    if (function_modifiers[signature] ~ /foreign/)
        representation = "c"
    if (is_requirement[signature] || is_witness[signature])
        representation = "witness_method: " protocol_of[signature]
    generics = generic_names[signature]
    if (constraints[signature] != "")
        generics = generics " where " constraints[signature]
    if (generics != "")
        generics = "<" generics "> "
    return (yield_type[signature] == "" ? "" : "@yield_once ") "@convention(" representation ") " \
        generics signature_text(signature)
}

# In a reference, the generic parameters must not be taken for the caller's.
function reference_type(signature,    count, name, i, numbered) {
    if (!(signature in reference_types)) {
        count = split(generic_names[signature], name, ", ")
        for (i = 1; i <= count; i++)
            numbered = join(numbered, "τ_0_" (i - 1))
        reference_types[signature] = \
            substitute(function_type(signature), generic_names[signature], numbered)
    }
    return reference_types[signature]
}

# A requirement's `@` line gives its name in SIL, where that is not its name here.
function requirement_member(signature,    name) {
    name = symbol_count[signature] ? function_symbol[signature, 1] : function_name[signature]
    return "#" protocol_of[signature] "." (name ~ /^[A-Za-z_]/ ? name : "\"" name "\"")
}

function formal_parameter(signature, i,    passing) {
    passing = parameter_passing[signature, i]
    return (passing == "@inout" ? "inout " : "") parameter_type[signature, i]
}

function formal_type(signature,    last, i, list, results) {
    for (i = 1; i <= result_count[signature]; i++)
        results = join(results, result_type[signature, i])
    last = parameter_count[signature]
    for (i = 1; i < last; i++)
        list = join(list, formal_parameter(signature, i))
    return "<Self where Self : " protocol_of[signature] ">" \
        (own_generics[signature] == "" ? "" : "<" own_generics[signature] ">") " (" \
        (is_static[signature] ? "Self.Type" : formal_parameter(signature, last)) ") -> (" list ") -> " \
        (result_count[signature] == 1 ? results : "(" results ")")
}

function print_function(signature, symbol) {
    printf "\nsil %s[ossa] @%s : $%s {\n%s}\n", function_attributes[signature], symbol,
        function_type(signature), body
}

function write_function(signature,    i, keyword) {
    place = source_place[declared_at[signature]]
    line_at = declared_at[signature] + 1
    begin_function(signature)
    keyword = result_count[signature] ? "return " : yield_type[signature] != "" ? "yield " : ""
    if (inline_result[signature] != "")
        lower_statement(keyword inline_result[signature])
    else if (source[declared_at[signature]] ~ /\{$/)
        lower_body("")
    finish_function()
    for (i = 1; i <= symbol_count[signature]; i++)
        print_function(signature, function_symbol[signature, i])
    if (function_modifiers[signature] ~ /deinit/)
        printf "\nsil_vtable %s {\n  #%s.deinit!deallocator: @%s\n}\n", head(owner_of[signature]),
            head(owner_of[signature]), function_symbol[signature, 1]
}

# The signature of a requirement for one type: its own conventions, with that type for Self.
function witness_signature(required, type, generics,    signature, i) {
    signature = ++signature_count
    for (i = parameter_count[signature] = parameter_count[required]; i > 0; i--) {
        parameter_type[signature, i] = resolve(substitute(parameter_type[required, i], "Self", type))
        parameter_passing[signature, i] = parameter_passing[required, i]
    }
    for (i = result_count[signature] = result_count[required]; i > 0; i--) {
        result_type[signature, i] = resolve(substitute(result_type[required, i], "Self", type))
        result_passing[signature, i] = result_passing[required, i]
    }
    yield_type[signature] = resolve(substitute(yield_type[required], "Self", type))
    yield_passing[signature] = yield_passing[required]
    generic_names[signature] = join(generics, own_generics[required])
    constraints[signature] = type == "Self" ? constraints[required] : ""
    owner_of[signature] = type
    protocol_of[signature] = protocol_of[required]
    is_witness[signature] = 1
    return signature
}

function write_witness(required, implementation, type, generics,    signature, i, count, values,
                       symbol) {
    place = source_place[declared_at[implementation]]
    signature = witness_signature(required, type, generics)
    begin_function(signature)
    count = parameter_count[required] - is_static[required]
    for (i = 1; i <= count; i++)
        values[i] = parameter_passing[required, i] ~ /^@(in|owned)$/ \
            ? moved(parameter_value[i]) : parameter_value[i]
    values[1] = call_function(implementation, type, own_generics[required], values, count)
    if (yield_type[required] != "")
        yield_value(values[1])
    else
        return_values(call_result)
    finish_function()
    symbol = private_symbol(type "_" protocol_of[required], function_name[required])
    print_function(signature, symbol)
    return symbol
}

# A member witnesses the requirements of its name. The table for Self holds the defaults.
function write_conformance(type, generics, protocol,    i, required, name, implementation, entries) {
    if (!requirement_count[protocol])
        fail("unknown protocol " protocol)
    for (i = 1; i <= requirement_count[protocol]; i++) {
        required = requirements[protocol, i]
        name = function_name[required]
        if (type == "Self")
            implementation = default_witness[name]
        else
            implementation = (head(type), name) in member ? member[head(type), name] : 0
        if (implementation)
            entries = entries "  method " requirement_member(required) ": @" \
                write_witness(required, implementation, type, generics) "\n"
    }
    if (entries != "")
        printf "\nsil_witness_table %s%s: %s module Swift {\n%s}\n",
            (generics == "" ? "" : "<" generics "> "), type, protocol, entries
}
