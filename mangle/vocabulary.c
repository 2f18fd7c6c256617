/* The short codes of the grammar and the words that they stand for. */
#include "mangle/vocabulary.h"

const ir_term ir_terms_standard_type[] = {
    {"a", "Array", NODE_Structure},
    {"b", "Bool", NODE_Structure},
    {"d", "Double", NODE_Structure},
    {"e", "Decodable", NODE_Protocol},
    {"f", "Float", NODE_Structure},
    {"h", "Set", NODE_Structure},
    {"i", "Int", NODE_Structure},
    {"j", "Numeric", NODE_Protocol},
    {"k", "RandomAccessCollection", NODE_Protocol},
    {"l", "Collection", NODE_Protocol},
    {"m", "RangeReplaceableCollection", NODE_Protocol},
    {"n", "Range", NODE_Structure},
    {"p", "UnsafeMutablePointer", NODE_Structure},
    {"q", "Optional", NODE_Enum},
    {"r", "UnsafeMutableBufferPointer", NODE_Structure},
    {"s", "Substring", NODE_Structure},
    {"t", "IteratorProtocol", NODE_Protocol},
    {"u", "UInt", NODE_Structure},
    {"v", "UnsafeMutableRawPointer", NODE_Structure},
    {"w", "UnsafeMutableRawBufferPointer", NODE_Structure},
    {"x", "Strideable", NODE_Protocol},
    {"y", "StringProtocol", NODE_Protocol},
    {"z", "BinaryInteger", NODE_Protocol},
    {"A", "AutoreleasingUnsafeMutablePointer", NODE_Structure},
    {"B", "BinaryFloatingPoint", NODE_Protocol},
    {"D", "Dictionary", NODE_Structure},
    {"E", "Encodable", NODE_Protocol},
    {"F", "FloatingPoint", NODE_Protocol},
    {"G", "RandomNumberGenerator", NODE_Protocol},
    {"H", "Hashable", NODE_Protocol},
    {"I", "DefaultIndices", NODE_Structure},
    {"J", "Character", NODE_Structure},
    {"K", "BidirectionalCollection", NODE_Protocol},
    {"L", "Comparable", NODE_Protocol},
    {"M", "MutableCollection", NODE_Protocol},
    {"N", "ClosedRange", NODE_Structure},
    {"O", "ObjectIdentifier", NODE_Structure},
    {"P", "UnsafePointer", NODE_Structure},
    {"Q", "Equatable", NODE_Protocol},
    {"R", "UnsafeBufferPointer", NODE_Structure},
    {"S", "String", NODE_Structure},
    {"T", "Sequence", NODE_Protocol},
    {"U", "UnsignedInteger", NODE_Protocol},
    {"V", "UnsafeRawPointer", NODE_Structure},
    {"W", "UnsafeRawBufferPointer", NODE_Structure},
    {"X", "RangeExpression", NODE_Protocol},
    {"Y", "RawRepresentable", NODE_Protocol},
    {"Z", "SignedInteger", NODE_Protocol},
    {"cc", "UnsafeContinuation", NODE_Structure},
    {"ce", "UnownedSerialExecutor", NODE_Structure},
    {"cf", "SerialExecutor", NODE_Protocol},
    {"cg", "ThrowingTaskGroup", NODE_Structure},
    {"ch", "TaskExecutor", NODE_Protocol},
    {"ci", "AsyncSequence", NODE_Protocol},
    {"cs", "AsyncThrowingStream", NODE_Structure},
    {"ct", "UnsafeCurrentTask", NODE_Structure},
    {"cA", "Actor", NODE_Protocol},
    {"cC", "CheckedContinuation", NODE_Structure},
    {"cE", "CancellationError", NODE_Structure},
    {"cF", "Executor", NODE_Protocol},
    {"cG", "TaskGroup", NODE_Structure},
    {"cI", "AsyncIteratorProtocol", NODE_Protocol},
    {"cJ", "UnownedJob", NODE_Structure},
    {"cM", "MainActor", NODE_Class},
    {"cP", "TaskPriority", NODE_Structure},
    {"cS", "AsyncStream", NODE_Structure},
    {"cT", "Task", NODE_Structure},
    END_OF_TERMS,
};

const ir_term ir_terms_standard_module[] = {
    {"s", "Swift", NODE_Module},
    {"So", "__C", NODE_Module},
    {"SC", "__C_Synthesized", NODE_Module},
    END_OF_TERMS,
};

const ir_term ir_terms_builtin_type[] = {
    {"b", "Builtin.BridgeObject", NODE_BuiltinTypeName},
    {"c", "Builtin.RawUnsafeContinuation", NODE_BuiltinTypeName},
    {"d", "Builtin.NonDefaultDistributedActorStorage", NODE_BuiltinTypeName},
    {"e", "Builtin.Executor", NODE_BuiltinTypeName},
    {"j", "Builtin.Job", NODE_BuiltinTypeName},
    {"o", "Builtin.NativeObject", NODE_BuiltinTypeName},
    {"p", "Builtin.RawPointer", NODE_BuiltinTypeName},
    {"t", "Builtin.SILToken", NODE_BuiltinTypeName},
    {"w", "Builtin.Word", NODE_BuiltinTypeName},
    {"A", "Builtin.ImplicitActor", NODE_BuiltinTypeName},
    {"B", "Builtin.UnsafeValueBuffer", NODE_BuiltinTypeName},
    {"D", "Builtin.DefaultActorStorage", NODE_BuiltinTypeName},
    {"I", "Builtin.IntLiteral", NODE_BuiltinTypeName},
    {"O", "Builtin.UnknownObject", NODE_BuiltinTypeName},
    {"P", "Builtin.PackIndex", NODE_BuiltinTypeName},
    END_OF_TERMS,
};

const ir_term ir_terms_accessor[] = {
    {"g", "", NODE_Getter},
    {"s", "", NODE_Setter},
    {"M", "", NODE_ModifyAccessor},
    {"r", "", NODE_ReadAccessor},
    {"G", "", NODE_GlobalGetter},
    {"m", "", NODE_MaterializeForSet},
    {"w", "", NODE_WillSet},
    {"W", "", NODE_DidSet},
    {"i", "", NODE_InitAccessor},
    {"y", "", NODE_Read2Accessor},
    {"x", "", NODE_Modify2Accessor},
    {"b", "", NODE_BorrowAccessor},
    {"z", "", NODE_MutateAccessor},
    {"lu", "", NODE_UnsafeAddressor},
    {"lO", "", NODE_OwningAddressor},
    {"lo", "", NODE_NativeOwningAddressor},
    {"lp", "", NODE_NativePinningAddressor},
    {"au", "", NODE_UnsafeMutableAddressor},
    {"aO", "", NODE_OwningMutableAddressor},
    {"ao", "", NODE_NativeOwningMutableAddressor},
    {"aP", "", NODE_NativePinningMutableAddressor},
    END_OF_TERMS,
};

const ir_term ir_terms_metatype_representation[] = {
    {"t", "@thin", NODE_MetatypeRepresentation},
    {"T", "@thick", NODE_MetatypeRepresentation},
    {"o", "@objc_metatype", NODE_MetatypeRepresentation},
    END_OF_TERMS,
};

const ir_term ir_terms_value_witness[] = {
    {"al", "allocateBuffer", 0},
    {"ca", "assignWithCopy", 1},
    {"ta", "assignWithTake", 2},
    {"de", "deallocateBuffer", 3},
    {"xx", "destroy", 4},
    {"XX", "destroyBuffer", 5},
    {"Xx", "destroyArray", 6},
    {"CP", "initializeBufferWithCopyOfBuffer", 7},
    {"Cp", "initializeBufferWithCopy", 8},
    {"cp", "initializeWithCopy", 9},
    {"Tk", "initializeBufferWithTake", 10},
    {"tk", "initializeWithTake", 11},
    {"pr", "projectBuffer", 12},
    {"TK", "initializeBufferWithTakeOfBuffer", 13},
    {"Cc", "initializeArrayWithCopy", 14},
    {"Tt", "initializeArrayWithTakeFrontToBack", 15},
    {"tT", "initializeArrayWithTakeBackToFront", 16},
    {"xs", "storeExtraInhabitant", 17},
    {"xg", "getExtraInhabitantIndex", 18},
    {"ug", "getEnumTag", 19},
    {"up", "destructiveProjectEnumData", 20},
    {"ui", "destructiveInjectEnumTag", 21},
    {"et", "getEnumTagSinglePayload", 22},
    {"st", "storeEnumTagSinglePayload", 23},
    END_OF_TERMS,
};

const ir_term ir_terms_layout[] = {
    {"C", "AnyObject", 0},
    {"D", "_NativeClass", 0},
    {"N", "_NativeRefCountedObject", 0},
    {"R", "_RefCountedObject", 0},
    {"T", "_Trivial", 0},
    {"U", "_UnknownLayout", 0},
    {"B", "", 0},
    {"S", "", 1},
    {"e", "_Trivial", 1},
    {"E", "_Trivial", 2},
    {"m", "_TrivialAtMost", 1},
    {"M", "_TrivialAtMost", 2},
    END_OF_TERMS,
};

const ir_term ir_terms_differentiability[] = {
    {"d", "@differentiable", 'd'},
    {"f", "@differentiable(_forward)", 'f'},
    {"r", "@differentiable(reverse)", 'r'},
    {"l", "@differentiable(_linear)", 'l'},
    END_OF_TERMS,
};

const ir_term ir_terms_witness_kind[] = {
    {"d", "normal", 'd'},
    {"f", "forward-mode", 'f'},
    {"r", "reverse-mode", 'r'},
    {"l", "linear", 'l'},
    END_OF_TERMS,
};

const ir_term ir_terms_derivative_kind[] = {
    {"f", "forward-mode derivative", 'f'},
    {"r", "reverse-mode derivative", 'r'},
    {"d", "differential", 'd'},
    {"p", "pullback", 'p'},
    END_OF_TERMS,
};

const ir_term ir_terms_directness[] = {
    {"d", "direct", 0},
    {"i", "indirect", 1},
    END_OF_TERMS,
};

const ir_term ir_terms_callee[] = {
    {"g", "@callee_guaranteed", NODE_ImplConvention},
    {"t", "@convention(thin)", NODE_ImplConvention},
    {"x", "@callee_owned", NODE_ImplConvention},
    {"y", "@callee_unowned", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_representation[] = {
    {"B", "block", NODE_ImplFunctionConventionName},
    {"C", "c", NODE_ImplFunctionConventionName},
    {"K", "closure", NODE_ImplFunctionConventionName},
    {"M", "method", NODE_ImplFunctionConventionName},
    {"O", "objc_method", NODE_ImplFunctionConventionName},
    {"W", "witness_method", NODE_ImplFunctionConventionName},
    END_OF_TERMS,
};

const ir_term ir_terms_coroutine[] = {
    {"A", "yield_once", NODE_ImplCoroutineKind},
    {"I", "yield_once_2", NODE_ImplCoroutineKind},
    {"G", "yield_many", NODE_ImplCoroutineKind},
    END_OF_TERMS,
};

const ir_term ir_terms_function_attribute[] = {
    {"h", "@Sendable", NODE_ImplFunctionAttribute},
    {"H", "@async", NODE_ImplFunctionAttribute},
    END_OF_TERMS,
};

const ir_term ir_terms_parameter_convention[] = {
    {"n", "@in_guaranteed", NODE_ImplConvention},
    {"g", "@guaranteed", NODE_ImplConvention},
    {"y", "@unowned", NODE_ImplConvention},
    {"x", "@owned", NODE_ImplConvention},
    {"i", "@in", NODE_ImplConvention},
    {"l", "@inout", NODE_ImplConvention},
    {"b", "@inout_aliasable", NODE_ImplConvention},
    {"c", "@in_constant", NODE_ImplConvention},
    {"X", "@in_cxx", NODE_ImplConvention},
    {"e", "@deallocating", NODE_ImplConvention},
    {"v", "@pack_owned", NODE_ImplConvention},
    {"p", "@pack_guaranteed", NODE_ImplConvention},
    {"m", "@pack_inout", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_result_convention[] = {
    {"r", "@out", NODE_ImplConvention},
    {"o", "@owned", NODE_ImplConvention},
    {"d", "@unowned", NODE_ImplConvention},
    {"u", "@unowned_inner_pointer", NODE_ImplConvention},
    {"a", "@autoreleased", NODE_ImplConvention},
    {"k", "@pack_out", NODE_ImplConvention},
    {"l", "@guaranteed_address", NODE_ImplConvention},
    {"g", "@guaranteed", NODE_ImplConvention},
    {"m", "@inout", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_parameter_flag[] = {
    {"T", "sending", NODE_ImplParameterSending},
    {"I", "isolated", NODE_ImplParameterIsolated},
    {"L", "sil_implicit_leading_param", NODE_ImplParameterImplicitLeading},
    END_OF_TERMS,
};

const ir_term ir_terms_argument_change[] = {
    {"c", "Closure Propagated", ARGUMENT_CLOSURE},
    {"C", "Same As Argument", ARGUMENT_SAME_AS},
    {"i", "Value Promoted from Box", ARGUMENT_BOX_TO_VALUE},
    {"s", "Stack Promoted from Box", ARGUMENT_BOX_TO_STACK},
    {"r", "InOut Converted to Out", ARGUMENT_INOUT_TO_OUT},
    END_OF_TERMS,
};

const ir_term ir_terms_argument_constant[] = {
    {"f", "Constant Propagated Function", ARGUMENT_FUNCTION},
    {"g", "Constant Propagated Global", ARGUMENT_GLOBAL},
    {"i", "Constant Propagated Integer", ARGUMENT_INTEGER},
    {"d", "Constant Propagated Float", ARGUMENT_FLOAT},
    {"s", "Constant Propagated String", ARGUMENT_STRING},
    {"k", "Constant Propagated KeyPath", ARGUMENT_KEY_PATH},
    {"S", "Constant Propagated Struct", ARGUMENT_STRUCT},
    END_OF_TERMS,
};

const ir_term ir_terms_argument_flag[] = {
    {"e", "Existential To Protocol Constrained Generic", ARGUMENT_TO_GENERIC},
    {"d", "Dead", ARGUMENT_DEAD},
    {"g", "Owned To Guaranteed", ARGUMENT_TO_GUARANTEED},
    {"o", "Guaranteed To Owned", ARGUMENT_TO_OWNED},
    {"x", "Exploded", ARGUMENT_EXPLODED},
    END_OF_TERMS,
};

const ir_term ir_terms_string_encoding[] = {
    {"b", "u8", NODE_FunctionSignatureSpecializationParamPayload},
    {"w", "u16", NODE_FunctionSignatureSpecializationParamPayload},
    {"c", "objc", NODE_FunctionSignatureSpecializationParamPayload},
    END_OF_TERMS,
};

const ir_term ir_terms_old_standard_type[] = {
    {"a", "Array", NODE_Structure},
    {"b", "Bool", NODE_Structure},
    {"c", "UnicodeScalar", NODE_Structure},
    {"d", "Double", NODE_Structure},
    {"f", "Float", NODE_Structure},
    {"i", "Int", NODE_Structure},
    {"p", "UnsafeMutablePointer", NODE_Structure},
    {"q", "Optional", NODE_Enum},
    {"r", "UnsafeMutableBufferPointer", NODE_Structure},
    {"u", "UInt", NODE_Structure},
    {"v", "UnsafeMutableRawPointer", NODE_Structure},
    {"P", "UnsafePointer", NODE_Structure},
    {"Q", "ImplicitlyUnwrappedOptional", NODE_Enum},
    {"R", "UnsafeBufferPointer", NODE_Structure},
    {"S", "String", NODE_Structure},
    {"V", "UnsafeRawPointer", NODE_Structure},
    END_OF_TERMS,
};

const ir_term ir_terms_old_callee[] = {
    {"d", "@callee_unowned", NODE_ImplConvention},
    {"g", "@callee_guaranteed", NODE_ImplConvention},
    {"o", "@callee_owned", NODE_ImplConvention},
    {"t", "@convention(thin)", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_old_parameter_convention[] = {
    {"d", "@unowned", NODE_ImplConvention},
    {"e", "@deallocating", NODE_ImplConvention},
    {"g", "@guaranteed", NODE_ImplConvention},
    {"i", "@in", NODE_ImplConvention},
    {"l", "@inout", NODE_ImplConvention},
    {"o", "@owned", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_old_result_convention[] = {
    {"a", "@autoreleased", NODE_ImplConvention},
    {"d", "@unowned", NODE_ImplConvention},
    {"D", "@unowned_inner_pointer", NODE_ImplConvention},
    {"i", "@out", NODE_ImplConvention},
    {"o", "@owned", NODE_ImplConvention},
    END_OF_TERMS,
};

const ir_term ir_terms_old_representation[] = {
    {"Cb", "block", NODE_ImplFunctionConventionName},
    {"Cc", "c", NODE_ImplFunctionConventionName},
    {"Cm", "method", NODE_ImplFunctionConventionName},
    {"CO", "objc_method", NODE_ImplFunctionConventionName},
    {"Cw", "witness_method", NODE_ImplFunctionConventionName},
    END_OF_TERMS,
};

const ir_term *ir_term_at(const ir_term *table, const char *text)
{
    for (; table->word != NULL; table++)
        if (table->code[0] == text[0] && (table->code[1] == '\0' || table->code[1] == text[1]))
            return table;
    return NULL;
}

const ir_term *ir_term_of_word(const ir_term *table, const char *word, size_t length)
{
    for (; table->word != NULL; table++)
        if (strlen(table->word) == length && memcmp(table->word, word, length) == 0)
            return table;
    return NULL;
}

const ir_term *ir_term_of_value(const ir_term *table, uint64_t value)
{
    for (; table->word != NULL; table++)
        if (table->value == value)
            return table;
    return NULL;
}

static const char operator_letters[] = "acdeglmnopqrstxz";
static const char operator_characters[] = "&@/=><*!|+?%-~^.";

static char translate(char c, const char *from, const char *to)
{
    const char *found = strchr(from, c);

    return to[found != NULL ? (size_t)(found - from) : strlen(to)];
}

char ir_operator_character(char letter)
{
    return translate(letter, operator_letters, operator_characters);
}

char ir_operator_letter(char character)
{
    return translate(character, operator_characters, operator_letters);
}

bool ir_word_next(ir_word *rest, ir_word *word)
{
    const char *at = rest->text;
    const char *end = at + rest->length;

    while (at < end) {
        const char *start = at++;

        if (is_digit(*start) || *start == '_')
            continue;
        while (at < end && is_upper(at[-1]) && is_upper(*at))
            at++;
        while (at < end && (*at > '_' || (*at != '_' && !is_upper(*at))))
            at++;
        if (at - start >= 2) {
            *word = (ir_word){start, (size_t)(at - start)};
            *rest = (ir_word){at, (size_t)(end - at)};
            return true;
        }
    }
    *rest = (ir_word){end, 0};
    return false;
}
