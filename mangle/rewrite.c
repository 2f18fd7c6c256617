/* Writing a name again in another form. */
#include "mangle/rewrite.h"

#include "mangle/write_old.h"

/* swift-demangle leaves these two kinds of specialisation on. */
static bool is_stripped(const ir_node *node)
{
    return node_has(node, TRAIT_SPECIALIZATION) && node->kind != NODE_InlinedGenericFunction &&
           node->kind != NODE_GenericSpecializationInResilienceDomain;
}

bool ir_symbol_rewrite(ir_demangler *d, ir_node *root, const char *name,
                       ir_symbol_rewriting rewriting)
{
    if (rewriting == IR_REWRITE_OLD) {
        ir_write_old_tree(d, root);
        return !has_failed(d);
    }
    if (root->kind == NODE_Global) {
        put(d, name[0] == '$' && name[1] == 'e' ? "$e" : "$s");
        if (rewriting == IR_REWRITE_UNSPECIALIZED && is_stripped(root->child[0]))
            root = ir_node_make(d, NODE_Global, root->child + 1, root->count - 1);
    }
    ir_remangle_tree_loosely(d, root);
    return !has_failed(d);
}
