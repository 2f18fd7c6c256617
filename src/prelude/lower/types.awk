# Types and signatures, as text. Layouts come from types.swift.
# In every function, the parameters after the wide gap are its local variables.

function fail(message) {
    printf "%s: error: %s\n", place, message | "cat >&2"
    has_failed = 1
    exit 1
}

function trim(text) {
    sub(/^ +/, "", text)
    sub(/ +$/, "", text)
    return text
}

function join(list, item) {
    return list == "" || item == "" ? list item : list ", " item
}

# Where `wanted` first stands outside all brackets and strings, or 0.
function find_outside(text, wanted,    i, depth, character, is_quoted) {
    if (!index(text, wanted))
        return 0
    for (i = 1; i <= length(text); i++) {
        if (depth == 0 && !is_quoted && substr(text, i, length(wanted)) == wanted)
            return i
        character = substr(text, i, 1)
        if (substr(text, i, 2) == "->")
            i++
        else if (character == "\"")
            is_quoted = !is_quoted
        else if (character == "(" || character == "{")
            depth++
        else if (character == ")" || character == "}")
            depth--
        else if (character == "<" && substr(text, i + 1, 1) ~ /[A-Za-z(_@]/)
            depth++
        else if (character == ">" && substr(text, i - 1, 1) != " " && depth > 0)
            depth--
    }
    return 0
}

function split_outside(text, parts, separator,    count, at) {
    if (text == "")
        return 0
    while ((at = find_outside(text, separator)) > 0) {
        parts[++count] = trim(substr(text, 1, at - 1))
        text = substr(text, at + length(separator))
    }
    parts[++count] = trim(text)
    return count
}

# What the bracket at the start of `text` encloses. Sets `after_bracket` to the rest.
function enclosed(text,    end) {
    end = find_outside(substr(text, 2), text ~ /^</ ? ">" : ")")
    after_bracket = trim(substr(text, end + 2))
    return substr(text, 2, end - 1)
}

function is_function(type) {
    return find_outside(type, "->") > 0
}

function is_tuple(type) {
    return type ~ /^\(/ && !is_function(type)
}

# `Array<T>.Index` has the head `Array.Index` and the arguments `T`.
function head(type) {
    while (gsub(/<[^<>]*>/, "", type))
        continue
    return type
}

function arguments(type,    list, at) {
    while ((at = index(type, "<")) > 0) {
        list = join(list, enclosed(substr(type, at)))
        type = after_bracket
    }
    return list
}

# Replaces each of the comma-separated `names` in `text`, but not where it is a member.
function substitute(text, names, types,    count, name, type, i, replacement, result, word) {
    count = split_outside(names, name, ",")
    split_outside(types, type, ",")
    for (i = 1; i <= count; i++)
        replacement[name[i]] = type[i]
    while (match(text, /\.?[A-Za-z_][A-Za-z0-9_]*/)) {
        word = substr(text, RSTART, RLENGTH)
        result = result substr(text, 1, RSTART - 1) (word in replacement ? replacement[word] : word)
        text = substr(text, RSTART + RLENGTH)
    }
    return result text
}

function in_context(text, owner) {
    return resolve(substitute(text, generics_of[head(owner)], arguments(owner)))
}

function resolve_list(list,    count, part, i, result, label) {
    count = split_outside(list, part, ",")
    for (i = 1; i <= count; i++) {
        label = match(part[i], /^[a-z]+: /) ? substr(part[i], 1, RLENGTH) : ""
        result = join(result, label resolve(substr(part[i], length(label) + 1)))
    }
    return result
}

# Looks through type aliases.
function resolve(type,    count, segment, i, result, at) {
    if (type in resolved)
        return resolved[type]
    if (is_function(type) || type ~ /^@/)
        return type
    if (is_tuple(type))
        return "(" resolve_list(enclosed(type)) ")"
    count = split_outside(type, segment, ".")
    for (i = 1; i <= count; i++) {
        if ((at = index(segment[i], "<")) > 0)
            segment[i] = substr(segment[i], 1, at) resolve_list(arguments(segment[i])) ">"
        if (i > 1 && (head(result), segment[i]) in alias)
            result = in_context(alias[head(result), segment[i]], result)
        else
            result = result (i > 1 ? "." : "") segment[i]
        sub(/\.(Iterator|SubSequence)\.Element$/, ".Element", result)
    }
    return resolved[type] = result
}

# Fills in the names and types of a tuple's elements, stored properties or payloads.
function parts_of(type, names, types,    count, i, owner) {
    if (is_tuple(type)) {
        count = split_outside(enclosed(type), types, ",")
        for (i = 1; i <= count; i++) {
            names[i] = i - 1
            sub(/^[a-z]+: /, "", types[i])
        }
        return count
    }
    owner = head(type)
    for (i = 1; i <= part_count[owner]; i++) {
        names[i] = part_name[owner, i]
        types[i] = in_context(part_type[owner, i], type)
    }
    return i - 1
}

# "trivial", "loadable" or "address" (address-only).
function category(type,    count, names, types, i, result, part) {
    if (is_function(type) || kind_of[head(type)] == "class" || type ~ /NativeObject$|^any Error$/)
        return "loadable"
    if (type ~ /^(Builtin\.|@thi|@convention)/)
        return "trivial"
    if (!is_tuple(type) && kind_of[head(type)] == "")
        return "address"
    count = parts_of(type, names, types)
    result = "trivial"
    for (i = 1; i <= count && result != "address"; i++)
        if ((part = category(types[i])) != "trivial")
            result = part
    return result
}

function read_declaration(line,    word, owner, name, index_in_owner) {
    split(line, word, /[ :<(]+/)
    owner = open_type[open_types]
    if (line ~ /^(final )?(struct|enum|class) /) {
        name = (owner == "" ? "" : owner ".") word[word[1] == "final" ? 3 : 2]
        kind_of[name] = word[1] == "final" ? word[2] : word[1]
        gsub(/ : [A-Za-z_]+(<.*>)?/, "", line)
        generics_of[name] = join(generics_of[owner], arguments(line))
        open_type[++open_types] = name
        if (owner == "")
            alias_parameters(name)
    } else if (word[1] == "}") {
        open_types--
    } else if (word[1] == "typealias") {
        alias[owner, word[2]] = substr(line, index(line, "=") + 2)
    } else if (word[1] == "var" || word[1] == "case") {
        index_in_owner = ++part_count[owner]
        part_name[owner, index_in_owner] = word[2]
        sub(/^[a-z]+ [A-Za-z0-9_]+(: )?/, "", line)
        part_type[owner, index_in_owner] = word[1] == "var" ? line : line == "" ? "()" : enclosed(line)
    }
}

function alias_parameters(owner,    count, name, i) {
    count = split_outside(generics_of[owner], name, ",")
    for (i = 1; i <= count; i++)
        alias[owner, name[i]] = name[i]
}

# Signatures are numbered. They get the conventions that Swift gives them.

function convention(type, role) {
    if (role == "inout")
        return "@inout"
    if (role == "indirect")
        return "@in_guaranteed"
    if (category(type) == "trivial")
        return ""
    if (category(type) == "loadable")
        return role == "" ? "@guaranteed" : "@owned"
    return role == "" ? "@in_guaranteed" : role == "owned" ? "@in" : "@out"
}

function is_indirect(passing) {
    return passing ~ /^@(in|out)/
}

# `text` is `[%name: ][inout |owned |indirect |@escaping ]Type`.
function add_parameter(signature, text,    i, role) {
    i = ++parameter_count[signature]
    if (match(text, /^%[A-Za-z0-9_]*: /)) {
        parameter_name[signature, i] = substr(text, 1, RLENGTH - 2)
        text = substr(text, RLENGTH + 1)
    }
    if (match(text, /^(inout|owned|indirect) /)) {
        role = substr(text, 1, RLENGTH - 1)
        text = substr(text, RLENGTH + 1)
    }
    if (is_function(text) && !sub(/^@escaping /, "", text))
        text = "@noescape " text
    parameter_type[signature, i] = resolve(text)
    parameter_passing[signature, i] = convention(resolve(text), role)
}

# `text` is `(parameters) [throws[(Type)]] [-> results | yields [inout] Type]`.
function new_signature(text,    signature, count, part, i, list) {
    signature = ++signature_count
    # Some versions of gawk fail when an element that was never set is passed to a function.
    error_type[signature] = yield_type[signature] = generic_names[signature] = ""
    list = enclosed(text)
    text = after_bracket
    count = split_outside(list, part, ",")
    for (i = 1; i <= count; i++)
        add_parameter(signature, part[i])
    if (sub(/^throws */, "", text)) {
        error_type[signature] = text ~ /^\(/ ? enclosed(text) : "any Error"
        text = text ~ /^\(/ ? after_bracket : text
    }
    if (sub(/^yields /, "", text)) {
        yield_passing[signature] = sub(/^inout /, "", text) ? "@inout" : "@in_guaranteed"
        yield_type[signature] = resolve(text)
    } else if (sub(/^-> /, "", text)) {
        result_count[signature] = split_outside(is_tuple(text) ? enclosed(text) : text, part, ",")
        for (i = 1; i <= result_count[signature]; i++) {
            result_type[signature, i] = resolve(part[i])
            result_passing[signature, i] = convention(resolve(part[i]), "result")
        }
    }
    return signature
}

function closure_signature(type) {
    if (!(type in closure_signatures))
        closure_signatures[type] = new_signature(substr(type, match(" " type, / \(/)))
    return closure_signatures[type]
}

function has_indirect_error(signature) {
    return error_type[signature] != "" && error_type[signature] != "any Error"
}

function sil_type(type,    attributes) {
    if (!is_function(type))
        return type
    attributes = (type ~ /^(@noescape )?@differentiable/ ? "@differentiable(reverse) " : "") \
        (type ~ /^@noescape/ ? "@noescape " : "")
    return attributes "@callee_guaranteed " signature_text(closure_signature(type))
}

function passed(passing, type) {
    return (passing == "" ? "" : passing " ") sil_type(type)
}

function signature_text(signature,    i, parameters, results) {
    for (i = 1; i <= parameter_count[signature]; i++)
        parameters = join(parameters,
                          passed(parameter_passing[signature, i], parameter_type[signature, i]))
    for (i = 1; i <= result_count[signature]; i++)
        results = join(results, passed(result_passing[signature, i], result_type[signature, i]))
    if (yield_type[signature] != "")
        results = "@yields " passed(yield_passing[signature], yield_type[signature])
    if (error_type[signature] != "")
        results = join(results, (has_indirect_error(signature) ? "@error_indirect " : "@error ") \
                       error_type[signature])
    if (results == "" || find_outside(results, ","))
        results = "(" results ")"
    return "(" parameters ") -> " results
}
