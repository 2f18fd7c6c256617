# Statements and function bodies. `line_at` is the next of the lines in `source`.

function bind(name, value) {
    shadowed_name[++binding_count] = name
    shadowed_value[binding_count] = environment[name]
    environment[name] = value
    is_temporary[value] = 0
}

function open_scope() {
    scope_cleanups[++scope_depth] = cleanup_count
    scope_bindings[scope_depth] = binding_count
}

# What an inner scope moved out of an outer one is still there on the paths that bypass it.
function close_scope(    i) {
    pop_cleanups(scope_cleanups[scope_depth])
    for (i = 1; i <= cleanup_count; i++) {
        if (cancelled_in[i] != scope_depth)
            continue
        if (is_reachable)
            fail("a value is moved on only one path")
        cancelled_in[i] = 0
    }
    for (; binding_count > scope_bindings[scope_depth]; binding_count--)
        environment[shadowed_name[binding_count]] = shadowed_value[binding_count]
    scope_depth--
}

# Evaluates `text` to a temporary or a literal. A loadable one outlives the borrows that made it.
function evaluate_alone(text,    floor, value, name) {
    floor = cleanup_count
    value = evaluate(text)
    if (value_form[value] == "literal" || category(value_type[value]) == "address")
        return value
    name = owned_object(value)
    pop_cleanups(floor)
    return temporary(name, value_type[value])
}

function evaluate_condition(text,    floor, name) {
    floor = cleanup_count
    name = unwrap_scalar(typed(evaluate(text)))
    pop_cleanups(floor)
    return name
}

# `let` of an address-only place names that place. `let %a, %b =` takes the results of a call.
function lower_binding(keyword, names, text,    name, count, i, value) {
    if ((count = split(names, name, ", ")) > 1) {
        evaluate(text)
        for (i = 1; i <= count; i++)
            bind(name[i], call_result[i])
        return
    }
    value = typed(evaluate_alone(text))
    bind(names, keyword == "var" ? temporary_in_memory(value) : value)
}

function lower_assignment(target, text,    is_initial, value) {
    is_initial = sub(/^init /, "", target)
    value = evaluate_alone(text)
    target = evaluate(target)
    store(typed(value, value_type[target]), value_name[target], is_initial)
}

function throw_block() {
    return throw_label == "" ? throw_label = new_block() : throw_label
}

function leave_function(direct) {
    emit_cleanups(0)
    if (return_label == "" && scope_depth == 1) {
        emit_return(direct)
        return
    }
    if (return_label == "")
        return_label = new_block()
    terminate("br " return_label (direct == "" ? "" : "(" direct ")"))
}

function emit_return(direct) {
    terminate("return " (direct == "" || direct ~ /,/ ? define("tuple (" direct ")") : direct))
}

function return_values(values,    i, direct) {
    for (i = 1; i <= result_count[current]; i++) {
        values[i] = typed(values[i], result_type[current, i])
        if (value_cleanup[values[i]])
            values[i] = moved(values[i])
        if (is_indirect(result_passing[current, i]))
            store(values[i], result_address[i], 1)
        else
            direct = join(direct, owned_object(values[i]))
    }
    leave_function(direct)
}

function lower_return(text,    count, part, i, values) {
    count = split_outside(text, part, ",")
    for (i = 1; i <= count; i++)
        values[i] = evaluate(part[i])
    for (i = 2; count == 1 && i <= result_count[current]; i++)
        values[i] = call_result[i]
    return_values(values)
}

function yield_value(value,    resume, unwind) {
    resume = new_block()
    unwind = new_block()
    terminate("yield " value_name[in_memory(value)] ", resume " resume ", unwind " unwind)
    start_block(unwind)
    emit_cleanups(0)
    terminate("unwind")
    start_block(resume)
    leave_function("")
}

# trap "message" [if condition], or trap with a value that is the text of a literal
function lower_trap(text,    at) {
    if ((at = find_outside(text, " if ")) > 0) {
        emit("cond_fail " evaluate_condition(substr(text, at + 4)) ", " substr(text, 1, at - 1))
        return
    }
    if (text ~ /^"/)
        lower_trap(text " if true")
    else
        evaluate("builtin<()>(report_trap, " text ")")
    terminate("unreachable")
}

function lower_simple_statement(text,    floor, at) {
    floor = cleanup_count
    if (sub(/^return( |$)/, "", text)) {
        lower_return(text)
    } else if (sub(/^yield /, "", text)) {
        yield_value(evaluate(text))
    } else if (sub(/^trap /, "", text)) {
        lower_trap(text)
    } else if (sub(/^throw /, "", text)) {
        store(evaluate(text), error_address, 1)
        emit_cleanups(0)
        terminate("br " throw_block())
    } else if (sub(/^destroy /, "", text)) {
        emit("destroy_addr " value_name[evaluate(text)])
    } else if (text == "break") {
        emit_cleanups(loop_cleanups[loop_depth])
        terminate("br " loop_exit())
    } else if ((at = find_outside(text, " = ")) > 0) {
        lower_assignment(substr(text, 1, at - 1), substr(text, at + 3))
    } else {
        evaluate(text)
    }
    pop_cleanups(floor)
}

# The body is `text`, after a colon, or else the lines up to the closing brace. Gives that line.
function lower_body(text) {
    if (text != "") {
        lower_statement(text)
        return ""
    }
    while ((text = source[line_at]) !~ /^}/) {
        place = source_place[line_at++]
        lower_statement(text)
    }
    line_at++
    return text
}

function lower_branch(label, text, has_body, end,    closing) {
    start_block(label)
    open_scope()
    if (has_body)
        closing = lower_body(text)
    close_scope()
    if (is_reachable) {
        is_target[end] = 1
        terminate("br " end)
    }
    return closing
}

function lower_if(condition, text,    yes, no, end, closing) {
    condition = evaluate_condition(condition)
    yes = new_block()
    no = new_block()
    end = new_block()
    is_target[end] = 0
    terminate("cond_br " condition ", " yes ", " no)
    closing = lower_branch(yes, text, 1, end)
    lower_branch(no, "", closing ~ /else/, end)
    if (is_target[end])
        start_block(end)
}

# guard let %name = enum [as case] else statement
function lower_guard(name, text, otherwise,    wanted, value, type, yes, no) {
    wanted = match(text, / as [a-zA-Z]+$/) ? substr(text, RSTART + 4) : "some"
    sub(/ as [a-zA-Z]+$/, "", text)
    value = temporary_in_memory(evaluate(text))
    type = value_type[value]
    yes = new_block()
    no = new_block()
    terminate("switch_enum_addr " value_name[value] ", case " case_reference(type, wanted) ": " yes \
              (wanted == "some" ? ", case #Optional.none!enumelt: " : ", default ") no)
    start_block(no)
    open_scope()
    if (wanted == "some")
        consume(value)
    lower_statement(otherwise)
    close_scope()
    start_block(yes)
    consume(value)
    bind(name, temporary(define("unchecked_take_enum_data_addr " value_name[value] ", " \
                                case_reference(type, wanted)), type_of_part(type, wanted), 1))
}

function loop_exit() {
    return exit_label[loop_depth] == "" ? exit_label[loop_depth] = new_block() : exit_label[loop_depth]
}

# Each round runs the statements in `prologue`, which may break, and then the body.
function lower_loop(prologue, text,    header, count, step, i) {
    header = new_block()
    terminate("br " header)
    start_block(header)
    loop_cleanups[++loop_depth] = cleanup_count
    exit_label[loop_depth] = ""
    open_scope()
    count = split(prologue, step, "; ")
    for (i = 1; i <= count; i++)
        lower_statement(step[i])
    lower_body(text)
    close_scope()
    if (is_reachable)
        terminate("br " header)
    if (exit_label[loop_depth] != "")
        start_block(exit_label[loop_depth])
    loop_depth--
}

function lower_for(name, sequence, text,    at) {
    open_scope()
    if ((at = find_outside(sequence, " ..< ")) > 0) {
        lower_statement("var %_next = " substr(sequence, 1, at - 1))
        lower_statement("let %_end = " substr(sequence, at + 5))
        lower_loop("if %_next >= %_end: break; let " name " = %_next; %_next = " name " &+ 1", text)
    } else {
        lower_statement("var %_iterator = (" sequence ").makeIterator")
        lower_loop("guard let " name " = %_iterator.next else break", text)
    }
    close_scope()
}

function lower_control(keyword, text,    at, inline_body) {
    if (!sub(/ \{$/, "", text)) {
        at = find_outside(text, ": ")
        inline_body = substr(text, at + 2)
        text = substr(text, 1, at - 1)
    }
    at = index(text, " in ")
    if (keyword == "if")
        lower_if(text, inline_body)
    else if (keyword == "while")
        lower_loop(text == "true" ? "" : "if !(" text "): break", inline_body)
    else
        lower_for(substr(text, 1, at - 1), substr(text, at + 4), inline_body)
}

function lower_statement(text,    keyword, rest, at, otherwise) {
    if (!is_reachable)
        fail("this statement is never reached")
    keyword = substr(text, 1, index(text, " ") - 1)
    rest = substr(text, length(keyword) + 2)
    at = index(rest, " = ")
    otherwise = index(rest, " else ")
    if (keyword ~ /^(if|while|for)$/)
        lower_control(keyword, rest)
    else if (keyword ~ /^(let|var)$/)
        lower_binding(keyword, substr(rest, 1, at - 1), substr(rest, at + 3))
    else if (keyword == "guard")
        lower_guard(substr(rest, 5, at - 5), substr(rest, at + 3, otherwise - at - 3),
                    substr(rest, otherwise + 6))
    else if (keyword == "defer")
        push_cleanup(text)
    else
        lower_simple_statement(text)
}

function bind_parameter(signature, i,    name, type, passing) {
    name = fresh_name()
    type = parameter_type[signature, i]
    passing = parameter_passing[signature, i]
    if (passing == "@in" || passing == "@owned")
        parameter_value[i] = temporary(name, type, passing == "@in")
    else if (is_indirect(passing))
        parameter_value[i] = new_value(name, type, "address")
    else
        parameter_value[i] = borrowed(name, type)
    bind(parameter_name[signature, i], parameter_value[i])
    return name " : " (is_indirect(passing) ? "$*" : passing == "" ? "$" : passing " $") sil_type(type)
}

function begin_function(signature,    i, list) {
    current = signature
    body = return_label = throw_label = ""
    name_count = block_count = 0
    open_scope()
    for (i = 1; i <= result_count[signature]; i++)
        if (is_indirect(result_passing[signature, i]))
            list = join(list, (result_address[i] = fresh_name()) " : $*" result_type[signature, i])
    if (has_indirect_error(signature))
        list = join(list, (error_address = fresh_name()) " : $*" error_type[signature])
    for (i = 1; i <= parameter_count[signature]; i++)
        list = join(list, bind_parameter(signature, i))
    start_block(list == "" ? "bb0" : "bb0(" list ")")
}

# A function has one block that returns and one that throws.
function finish_function(    i, name, names, list) {
    if (is_reachable && result_count[current] > 0)
        fail("the function ends without a result")
    if (is_reachable)
        leave_function("")
    close_scope()
    if (return_label != "") {
        for (i = 1; i <= result_count[current]; i++) {
            if (is_indirect(result_passing[current, i]))
                continue
            names = join(names, name = fresh_name())
            list = join(list, block_argument(name, result_type[current, i]))
        }
        start_block(return_label (list == "" ? "" : "(" list ")"))
        emit_return(names)
    }
    if (throw_label != "") {
        name = has_indirect_error(current) ? "" : fresh_name()
        start_block(throw_label (name == "" ? "" : "(" block_argument(name, "any Error") ")"))
        terminate(name == "" ? "throw_addr" : "throw " name)
    }
}
