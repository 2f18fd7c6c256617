/* Which types an existential may hold: a rapid type analysis of the whole program.
 *
 * The survey starts from every function that is not generic, and from the instances that have been
 * asked for by name. It notes each type that is put into an existential. Opening or casting an
 * existential makes code for each of those, which may put in more, so such functions are surveyed
 * again until nothing is added. The bodies that it makes are thrown away. */
#include "ir/types/decl.h"
#include "ir/types/generics.h"
#include "ir/types/requirements.h"
#include "link/linker.h"

/* A program that wraps whatever it opens has no end of types. */
enum { MAX_ROUNDS = 6, MAX_HELD_TYPES = 512 };

/* Conditional conformances that each lead to the next. */
enum { MAX_CONDITIONS = 16 };

typedef struct held_types {
    const ir_type *items[MAX_HELD_TYPES];
    uint32_t count;
    unsigned last_round; /* in which it grew, counted from 1 */
    bool is_full, has_warned;
} held_types;

struct ir_survey {
    ir_linker *linker;
    ir_map seen;
    ir_func_vec pending;
    ir_func_vec askers; /* the functions whose bodies depend on what is held */
    unsigned round;
    bool has_asked, has_grown;
};

bool ir_linker_is_existential(const ir_type *type)
{
    return type != NULL && (type->kind == IR_TYPE_EXISTENTIAL ||
                            (type->kind == IR_TYPE_METATYPE && type->form == IR_FORM_ANY_METATYPE));
}

bool ir_linker_is_class(ir_linker *linker, const ir_type *type)
{
    return ir_type_layout(linker->module, type)->kind == IR_LAYOUT_CLASS;
}

bool ir_type_is_class_existential(ir_module *module, const ir_type *type)
{
    return type != NULL && type->kind == IR_TYPE_EXISTENTIAL &&
           ir_bounds_of(module, NULL, type)->is_class;
}

static ir_answer clause_holds(ir_linker *linker, const ir_generics *generics,
                              const ir_clause *clause, ir_type_list arguments)
{
    ir_module *module = linker->module;
    const ir_type *subject =
        ir_type_substitute_formal(module, clause->subject, generics, arguments);
    const ir_type *bound =
        ir_type_substitute_formal(module, clause->constraint, generics, arguments);

    if (subject == NULL || bound == NULL)
        return IR_UNKNOWN;
    if (clause->kind == IR_CLAUSE_SAME)
        return ir_type_is_same(module, NULL, subject, bound);
    return bound->kind == IR_TYPE_EXISTENTIAL ? ir_linker_can_hold(linker, bound, subject)
                                              : IR_UNKNOWN;
}

static const ir_dispatch_table *find_table(ir_linker *linker, const ir_items *items,
                                           const ir_type *type, ir_name protocol,
                                           const ir_type ***arguments)
{
    for (uint32_t i = 0; i < items->witness_tables.count; i++) {
        const ir_dispatch_table *table = items->witness_tables.items[i];

        if (table->protocol != protocol)
            continue;
        *arguments = IR_NEW(&linker->arena, const ir_type *, ir_generics_count(table->generics));
        if (ir_type_match(linker->module, table->type, type, table->generics, *arguments))
            return table;
    }
    return NULL;
}

/* The library's protocols for which each of its types that is declared here lists its conformance.
 */
static bool has_known_conformers(ir_name protocol)
{
    static const char *const names[] = {"BinaryFloatingPoint", "BinaryInteger", "Error",
                                        "FixedWidthInteger",   "FloatingPoint", "Numeric",
                                        "SignedInteger",       "SignedNumeric", "UnsignedInteger"};

    for (size_t i = 0; i < IR_COUNT_OF(names); i++)
        if (strcmp(protocol, names[i]) == 0)
            return true;
    return false;
}

/* Only the program, with its links, can make a type conform to one of its own protocols. */
static ir_answer conforms_by_table(ir_linker *linker, const ir_type *type, const ir_type *protocol)
{
    ir_module *module = linker->module;
    ir_decl_pair pair = ir_decl_lookup(module->types, protocol);
    bool is_linked = pair.of[1] != NULL && pair.of[1]->linked_from != NULL;
    const ir_decl *decl = pair.of[is_linked];
    const ir_type **arguments;
    const ir_dispatch_table *table =
        find_table(linker, &module->file, type, protocol->name, &arguments);

    if (table == NULL && is_linked)
        table = find_table(linker, &module->library, type, protocol->name, &arguments);
    if (table != NULL) {
        const ir_generics *generics = table->generics;
        uint32_t count = ir_generics_count(generics);
        ir_answer answer = IR_YES;

        for (uint32_t j = 0; count > 0 && j < generics->clause_count && answer == IR_YES; j++)
            if (generics->clauses[j].constraint != NULL &&
                generics->clauses[j].constraint->kind != IR_TYPE_MODIFIED)
                answer = clause_holds(linker, generics, &generics->clauses[j],
                                      (ir_type_list){arguments, count});
        return answer;
    }
    /* A module that is not linked may import the protocol too. */
    if (is_linked && type->kind == IR_TYPE_NAMED && ir_decl_of(module->types, type) == NULL)
        return IR_UNKNOWN;
    bool is_closed = has_known_conformers(protocol->name)
                         ? ir_type_layout(module, type)->count > 0
                         : decl != NULL && decl->kind == IR_DECL_PROTOCOL;

    return is_closed ? IR_NO : IR_UNKNOWN;
}

ir_answer ir_linker_conforms(ir_linker *linker, const ir_type *type, const ir_type *bound)
{
    if (bound->kind == IR_TYPE_MODIFIED) /* ~Copyable */
        return IR_YES;
    if (ir_linker_is_class(linker, bound))
        return ir_linker_descends_from(linker, type, bound) ? IR_YES : IR_NO;
    if (strcmp(bound->name, "AnyObject") == 0)
        return ir_linker_is_class(linker, type) ? IR_YES : IR_NO;
    ir_answer answer = ir_type_conforms(linker->module, NULL, type, bound->name);

    /* An enum may be Hashable or RawRepresentable without saying so. */
    bool may_be_implied =
        answer == IR_NO && ir_type_layout(linker->module, type)->kind == IR_LAYOUT_ENUM;

    if ((answer == IR_UNKNOWN || may_be_implied) && linker->conformance_depth < MAX_CONDITIONS) {
        linker->conformance_depth++;
        ir_answer by_table = conforms_by_table(linker, type, bound);

        answer = by_table == IR_UNKNOWN ? answer : by_table;
        linker->conformance_depth--;
    }
    return answer == IR_YES && bound->count > 0 ? IR_UNKNOWN : answer;
}

ir_answer ir_linker_can_hold(ir_linker *linker, const ir_type *existential, const ir_type *type)
{
    if (existential->kind == IR_TYPE_METATYPE)
        return type->kind != IR_TYPE_METATYPE ? IR_NO
               : existential->base->kind == IR_TYPE_EXISTENTIAL
                   ? ir_linker_can_hold(linker, existential->base, type->base)
                   : IR_UNKNOWN;
    /* Swift makes an AnyObject of any other value by a box of its own. */
    if (ir_type_is_class_existential(linker->module, existential) &&
        !ir_linker_is_class(linker, type))
        return existential->count == 0 ? IR_UNKNOWN : IR_NO;
    ir_answer all = IR_YES;

    for (uint32_t i = 0; i < existential->count && all != IR_NO; i++) {
        ir_answer answer = ir_linker_conforms(linker, type, existential->elements[i]);

        all = answer == IR_YES ? all : answer;
    }
    return all;
}

static void add_exactly(ir_linker *linker, held_types *held, const ir_type *type)
{
    for (uint32_t i = 0; i < held->count; i++)
        if (held->items[i] == type)
            return;
    if (held->count == MAX_HELD_TYPES) {
        held->is_full = linker->has_unknown_held_types = true;
        return;
    }
    held->items[held->count++] = type;
    if (linker->survey != NULL) {
        linker->survey->has_grown = true;
        held->last_round = linker->survey->round;
    }
}

/* A box knows the type that was put in. A reference or a metatype knows only its own class. */
static void add(ir_linker *linker, held_types *held, const ir_type *existential,
                const ir_type *type)
{
    bool is_metatype = existential->kind == IR_TYPE_METATYPE;
    const ir_type *class = is_metatype ? type->base : type;

    if (!ir_linker_is_class(linker, class) ||
        !(is_metatype || ir_type_is_class_existential(linker->module, existential))) {
        add_exactly(linker, held, type);
        return;
    }
    ir_type_list classes = ir_linker_classes_from(linker, class).types;

    for (uint32_t i = 0; i < classes.count; i++)
        add_exactly(linker, held,
                    is_metatype ? ir_type_metatype(linker->module, classes.items[i], true)
                                : classes.items[i]);
}

static bool is_public(const ir_dispatch_table *table)
{
    ir_inst head = ir_record_as_parts(&table->item->head);
    const ir_field *linkage = ir_inst_field(&head, IR_FIELD_WORD);

    return linkage == NULL ||
           (strcmp(linkage->name, "hidden") != 0 && strcmp(linkage->name, "private") != 0);
}

/* Another module may put in any type that conforms publicly. */
static held_types *held_by(ir_linker *linker, const ir_type *existential)
{
    const ir_items *file = &linker->module->file;
    held_types *held = ir_map_get_pointer(&linker->held_types, existential);

    if (held != NULL)
        return held;
    held = IR_NEW(&linker->arena, held_types, 1);
    ir_map_put_pointer(&linker->held_types, existential, held);
    for (uint32_t i = 0; i < file->witness_tables.count && existential->count > 0; i++) {
        const ir_dispatch_table *table = file->witness_tables.items[i];
        const ir_type *type = ir_type_canonical(linker->module, table->type);

        if (table->protocol == existential->elements[0]->name && type != NULL &&
            ir_generics_count(table->generics) == 0 && is_public(table) &&
            ir_linker_can_hold(linker, existential, type) == IR_YES)
            add(linker, held, existential, type);
    }
    return held;
}

static void note_erasure(ir_linker *linker, const ir_inst *inst)
{
    const ir_type *existential, *type;

    if (inst->op == IR_OP_INIT_EXISTENTIAL_ADDR) {
        existential = ir_type_object(ir_inst_operand(inst, 0)->type);
        type = ir_type_object(inst->results->type);
    } else if (inst->op == IR_OP_ALLOC_EXISTENTIAL_BOX) {
        existential = inst->results->type;
        type = inst->fields[inst->field_count - 1].type;
    } else if (inst->op == IR_OP_INIT_EXISTENTIAL_REF ||
               inst->op == IR_OP_INIT_EXISTENTIAL_METATYPE) {
        existential = inst->results->type;
        type = ir_inst_operand(inst, 0)->type;
    } else {
        return;
    }
    if (ir_linker_is_existential(existential) && type != NULL && !ir_type_has_opened(type))
        add(linker, held_by(linker, existential), existential, type);
}

static void reach(ir_survey *s, ir_func *func)
{
    if (func != NULL && (*ir_map_slot(&s->seen, ir_map_key(func)))++ == 0)
        IR_VEC_PUSH(&s->pending, func);
}

static void visit(ir_survey *s, ir_func *func)
{
    s->has_asked = false;
    const ir_func *body = ir_linker_draft(s->linker, func);

    if (s->has_asked)
        IR_VEC_PUSH(&s->askers, func);
    IR_FOR_EACH_BLOCK (block, body)
        IR_FOR_EACH_INST (inst, block) {
            note_erasure(s->linker, inst);
            if (inst->op == IR_OP_FUNCTION_REF)
                reach(s, ir_linker_known_function(s->linker, ir_inst_symbol(inst)));
            else if (inst->op == IR_OP_ALLOC_REF)
                reach(s, ir_linker_reserve_deinit(s->linker, inst->results->type));
        }
}

static void reach_roots(ir_survey *s)
{
    ir_linker *linker = s->linker;
    const ir_items *const sources[] = {&linker->module->file, &linker->module->library};

    for (size_t i = 0; i < IR_COUNT_OF(sources); i++)
        for (uint32_t j = 0; j < sources[i]->functions.count; j++) {
            const ir_func *func = sources[i]->functions.items[j];

            if (func->first != NULL && ir_linker_known_function(linker, func->name) == NULL &&
                !ir_span_is_in_prelude(linker->module, ir_func_span(func)) &&
                ir_linker_definition(linker, func->name) == func)
                reach(s, ir_linker_reserve(linker, func, (ir_type_list){0}));
        }
    for (uint32_t i = 0; i < linker->generic_roots.count; i++)
        reach(s, linker->generic_roots.items[i]);
}

static void survey(ir_linker *linker)
{
    ir_survey s = {.linker = linker};
    ir_diags ignored = {0}, *diags = linker->diags;

    linker->survey = &s;
    linker->diags = &ignored;
    linker->is_surveyed = true;
    reach_roots(&s);
    for (s.round = 1; s.round <= MAX_ROUNDS && s.pending.count > 0; s.round++) {
        s.has_grown = false;
        ir_linker_forget_casts(linker);
        while (s.pending.count > 0)
            visit(&s, IR_VEC_POP(&s.pending));
        while (s.has_grown && s.askers.count > 0)
            IR_VEC_PUSH(&s.pending, IR_VEC_POP(&s.askers));
    }
    linker->has_unknown_held_types |= s.pending.count > 0;
    ir_linker_forget_casts(linker);
    linker->survey = NULL;
    linker->diags = diags;
    ir_diags_free(&ignored);
    ir_map_free(&s.seen);
    IR_VEC_FREE(&s.pending);
    IR_VEC_FREE(&s.askers);
}

bool ir_linker_knows_held_types(ir_linker *linker)
{
    if (linker->scope == IR_LINK_PART)
        return false;
    if (linker->survey != NULL) {
        linker->survey->has_asked = true;
        return true;
    }
    if (!linker->is_surveyed)
        survey(linker);
    return linker->scope == IR_LINK_WHOLE || !linker->has_unknown_held_types;
}

/* An existential that has stopped growing can get more only from code for a type that another
 * lacks, and that one traps first. */
static bool may_lack_types(const ir_linker *linker, const held_types *held)
{
    return linker->has_unknown_held_types &&
           (held->is_full || held->last_round == MAX_ROUNDS || linker->has_unsurveyed_functions);
}

ir_type_list ir_linker_held_types(ir_linker *linker, const ir_type *existential,
                                  const ir_inst *user)
{
    held_types *held = held_by(linker, existential);

    if (linker->survey == NULL && !held->has_warned && may_lack_types(linker, held)) {
        held->has_warned = true;
        ir_diag_warning(linker->diags, ir_inst_span(user), "limit",
                        "this existential may hold more than %d types, or types that wrap an "
                        "opened one more than %d times; the code traps if it meets those",
                        MAX_HELD_TYPES, MAX_ROUNDS);
    }
    return (ir_type_list){held->items, held->count};
}

bool ir_link_held_types(ir_linker *linker, const ir_type *existential, ir_type_list *types)
{
    if (!ir_linker_knows_held_types(linker))
        return false;
    const held_types *held = held_by(linker, existential);

    *types = (ir_type_list){held->items, held->count};
    return !may_lack_types(linker, held);
}
