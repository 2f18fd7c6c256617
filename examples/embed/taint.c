/* Reports the calls of SINK that may be given data from a call of SOURCE.
 *
 *     cc taint.c $(pkg-config --cflags --libs libir) -o taint
 *     irswift secrets.swift | ./taint - 'password()' 'send(_:)'
 *
 * SOURCE and SINK are simplified demangled names. Data is followed through values, branches,
 * stack slots and direct calls, whatever their order. An indirect call taints its results, but its
 * callee is not entered, and aliases of objects and globals are not followed. */
#include <libir/demangle.h>
#include <libir/module.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct node {
    const void *handle;
    struct node *next;
} node;

typedef struct function_facts {
    node *calls;      /* the instructions that call it */
    bool *is_tainted; /* by the index of a value */
    bool is_sink, returns_taint;
} function_facts;

static const ir_sil_module *module;
static function_facts *all_facts;
static node *pending; /* tainted values whose uses are yet to be seen */

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count + 1, size);

    if (memory == NULL)
        abort();
    return memory;
}

static void push(node **list, const void *handle)
{
    node *added = allocate(1, sizeof(node));

    *added = (node){handle, *list};
    *list = added;
}

static const void *pop(node **list)
{
    node first = **list;

    free(*list);
    *list = first.next;
    return first.handle;
}

static bool equals(const char *text, const char *other)
{
    return text != NULL && strcmp(text, other) == 0;
}

static function_facts *facts_of(const ir_sil_function *function)
{
    return &all_facts[ir_sil_function_index(function)];
}

static const char *swift_name(const ir_sil_function *function)
{
    static char name[1024];

    ir_demangle(ir_sil_function_symbol(function), IR_DEMANGLE_SIMPLIFIED, name, sizeof name);
    return name;
}

static const ir_sil_value *operand(const ir_sil_inst *inst, const char *role, size_t index)
{
    return ir_sil_operand_value(ir_sil_inst_operand(inst, role, index));
}

/* NULL unless the instruction applies a function_ref. Each step passes a NULL on. */
static const ir_sil_function *callee_of(const ir_sil_inst *inst)
{
    const ir_sil_inst *reference = ir_sil_value_inst(operand(inst, "callee", 0));

    return ir_sil_module_find_function(
        module, ir_sil_field_text(ir_sil_inst_field(reference, "function", 0)));
}

static bool *mark_of(const ir_sil_value *value)
{
    const ir_sil_block *block = ir_sil_value_block(value);

    if (block == NULL)
        return NULL;
    return &facts_of(ir_sil_block_function(block))->is_tainted[ir_sil_value_index(value)];
}

static void taint(const ir_sil_value *value)
{
    bool *mark = mark_of(value);

    if (mark != NULL && !*mark) {
        *mark = true;
        push(&pending, value);
    }
}

/* Writing to a part of a variable taints all of it. */
static void taint_memory(const ir_sil_value *address)
{
    const ir_sil_inst *projection = ir_sil_value_inst(address);

    taint(address);
    while (ir_sil_inst_is(projection, "pure") || ir_sil_inst_is(projection, "identity")) {
        address = operand(projection, NULL, 0);
        taint(address);
        projection = ir_sil_value_inst(address);
    }
}

/* Its results, the arguments of its successors, and the memory that it writes. */
static void taint_outputs(const ir_sil_inst *inst)
{
    const ir_sil_block *block = ir_sil_inst_block(inst), *next;
    const ir_sil_operand *use;

    for (size_t i = 0; ir_sil_inst_result(inst, i) != NULL; i++)
        taint(ir_sil_inst_result(inst, i));
    if (inst == ir_sil_block_terminator(block) && !equals(ir_sil_inst_opcode(inst), "cond_br"))
        for (size_t i = 0; (next = ir_sil_block_successor(block, NULL, i)) != NULL; i++)
            taint(ir_sil_block_argument(next, 0));
    for (size_t i = 0; (use = ir_sil_inst_operand(inst, NULL, i)) != NULL; i++) {
        const char *convention = ir_sil_operand_convention(use);

        if (equals(ir_sil_operand_role(use), "destination") || equals(convention, "out") ||
            equals(convention, "inout") || equals(convention, "inout_aliasable"))
            taint_memory(ir_sil_operand_value(use));
    }
}

static void taint_results_of(const ir_sil_function *function)
{
    if (facts_of(function)->returns_taint)
        return;
    facts_of(function)->returns_taint = true;
    for (const node *call = facts_of(function)->calls; call != NULL; call = call->next)
        taint_outputs(call->handle);
}

/* A partial_apply gives the last parameters, so arguments are counted from the end. */
static void taint_parameter(const ir_sil_function *callee, const ir_sil_operand *argument)
{
    const ir_sil_inst *call = ir_sil_operand_inst(argument);
    const ir_sil_block *entry = ir_sil_function_block(callee, 0);
    size_t index = 0, after = 0;

    while (ir_sil_inst_operand(call, NULL, ir_sil_operand_index(argument) + after + 1) != NULL)
        after++;
    while (ir_sil_block_argument(entry, index + after + 1) != NULL)
        index++;
    taint(ir_sil_block_argument(entry, index));
}

static void follow(const ir_sil_operand *use)
{
    const ir_sil_inst *user = ir_sil_operand_inst(use);
    const ir_sil_function *function = ir_sil_block_function(ir_sil_inst_block(user));

    if (ir_sil_operand_destination(use) != NULL)
        taint(ir_sil_operand_destination(use));
    else if (ir_sil_inst_is(user, "exit"))
        taint_results_of(function);
    else
        taint_outputs(user);
    if (callee_of(user) != NULL)
        taint_parameter(callee_of(user), use);
}

/* What a function writes to an @out or @inout parameter reaches its callers. */
static bool is_output_parameter(const ir_sil_value *value)
{
    const ir_sil_function *function = ir_sil_block_function(ir_sil_value_block(value));
    size_t index = ir_sil_value_index(value);
    const char *convention = ir_sil_type_convention(ir_sil_function_type(function), index);

    return equals(convention, "out") || equals(convention, "inout");
}

static void propagate(void)
{
    while (pending != NULL) {
        const ir_sil_value *value = pop(&pending);

        for (size_t i = 0; ir_sil_value_use(value, i) != NULL; i++)
            follow(ir_sil_value_use(value, i));
        if (is_output_parameter(value))
            taint_results_of(ir_sil_block_function(ir_sil_value_block(value)));
    }
}

static void survey(const ir_sil_function *function, const char *sink)
{
    const ir_sil_inst *inst;

    facts_of(function)->is_sink = equals(swift_name(function), sink);
    facts_of(function)->is_tainted = allocate(ir_sil_function_value_count(function), sizeof(bool));
    for (size_t i = 0; (inst = ir_sil_function_inst(function, i)) != NULL; i++)
        if (callee_of(inst) != NULL)
            push(&facts_of(callee_of(inst))->calls, inst);
}

static bool is_leak(const ir_sil_inst *inst)
{
    const ir_sil_value *argument;

    if (callee_of(inst) == NULL || !facts_of(callee_of(inst))->is_sink)
        return false;
    for (size_t i = 0; (argument = operand(inst, "arguments", i)) != NULL; i++)
        if (mark_of(argument) != NULL && *mark_of(argument))
            return true;
    return false;
}

static int report_leaks(const ir_sil_function *function)
{
    const ir_sil_inst *inst;
    int status = 0;

    for (size_t i = 0; (inst = ir_sil_function_inst(function, i)) != NULL; i++) {
        if (!is_leak(inst))
            continue;
        unsigned line, column;
        const char *file = ir_sil_inst_location(inst, &line, &column);

        if (file == NULL)
            file = ir_sil_inst_position(inst, &line, &column);
        printf("%s:%u:%u: %s passes tainted data\n", file, line, column, swift_name(function));
        status = 1;
    }
    return status;
}

static int analyse(const char *source, const char *sink)
{
    size_t count = ir_sil_module_function_count(module);
    int status = 0;

    all_facts = allocate(count, sizeof(function_facts));
    for (size_t i = 0; i < count; i++)
        survey(ir_sil_module_function(module, i), sink);
    for (size_t i = 0; i < count; i++)
        if (equals(swift_name(ir_sil_module_function(module, i)), source))
            taint_results_of(ir_sil_module_function(module, i));
    propagate();
    for (size_t i = 0; i < count; i++)
        status |= report_leaks(ir_sil_module_function(module, i));
    for (size_t i = 0; i < count; i++) {
        while (all_facts[i].calls != NULL)
            pop(&all_facts[i].calls);
        free(all_facts[i].is_tainted);
    }
    free(all_facts);
    return status;
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fprintf(stderr, "usage: %s FILE SOURCE SINK\n", argv[0]);
        return 2;
    }
    ir_sil *sil = ir_sil_read_file(argv[1]);
    ir_sil_module *view = ir_sil_verify(sil) ? ir_sil_module_new(sil) : NULL;
    int status = 2;

    ir_sil_free(sil);
    module = view;
    if (view == NULL)
        fprintf(stderr, "%s: not valid SIL; irverify says why\n", argv[1]);
    else
        status = analyse(argv[2], argv[3]);
    ir_sil_module_free(view);
    return status;
}
