/* Finding a long common subsequence of two sequences of words. */
#ifndef IR_COMPARE_ALIGN_H
#define IR_COMPARE_ALIGN_H

#include <stdint.h>

#define IR_UNPAIRED UINT32_MAX

/* `partners` has, for each old word, the index of a new one or IR_UNPAIRED, and the indices ascend.
 * This pairs equal words in the gaps between the pairs that are there. It finds the most that a gap
 * allows if that leaves at most IR_ALIGN_EXACT_EDITS words over, and otherwise settles for fewer,
 * so that time stays linear. */
void ir_align(const uint64_t *old_words, uint32_t old_count, const uint64_t *new_words,
              uint32_t new_count, uint32_t *partners);

enum { IR_ALIGN_EXACT_EDITS = 256 };

#endif
