/* Byte mutations mostly break the syntax, so two in three work on words and bracketed groups, which
 * reach the code behind the lexers. */
#include <ctype.h>

#include "harness.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

typedef struct piece {
    const char *bytes;
    size_t length;
} piece;

static const char more_pieces[] =
    "null true 0 -1 1.5 255 1e9 [] {} [null] [[]] {\"a\":{}} [{}] ship crate weapon part item mine "
    "_extends _patch _abstract _name _key";

static size_t choose(uint32_t *seed, size_t count)
{
    *seed = *seed * 1664525u + 1013904223u;
    return (size_t)((uint64_t)*seed * count >> 32);
}

static bool is_in_word(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_' || letter == '-';
}

/* The word, bracketed group, XML element or line at a random place; empty if there is none. */
static piece pick(piece text, bool is_word, uint32_t *seed)
{
    size_t start = choose(seed, text.length), end;
    if (is_word) {
        while (start > 0 && is_in_word(text.bytes[start - 1]))
            start--;
        for (end = start; end < text.length && is_in_word(text.bytes[end]);)
            end++;
        return (piece){text.bytes + start, end - start};
    }
    while (start > 0 && !strchr("{[<\n", text.bytes[start]))
        start--;
    char first = text.bytes[start];
    int depth = 0;
    for (end = start; end + 1 < text.length; end++) {
        char letter = text.bytes[end], next = text.bytes[end + 1];
        if (first == '<')
            depth += letter == '<' ? (next == '/' ? -1 : 1) : -(letter == '/' && next == '>');
        else
            depth += (letter == '{' || letter == '[') - (letter == '}' || letter == ']');
        if (first == '<'          ? depth <= 0 && letter == '>'
            : strchr("{[", first) ? depth <= 0
                                  : next == '\n')
            break;
    }
    return (piece){text.bytes + start, end + 1 - start};
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed)
{
    uint32_t state = seed;
    if (size == 0 || choose(&state, 3) == 0)
        return LLVMFuzzerMutate(bytes, size, most);
    const char *const others[] = {fuzz_world_text, fuzz_pack_text, more_pieces};
    const char *other = others[choose(&state, 3)];
    piece input = {(const char *)bytes, size};
    piece donor = choose(&state, 2) ? input : (piece){other, strlen(other)};
    bool is_word = choose(&state, 2);
    piece old = pick(input, is_word, &state);
    piece new = pick(donor, is_word != (choose(&state, 8) == 0), &state);

    size_t start = (size_t)(old.bytes - input.bytes), end = start + old.length;
    bool is_added = !is_word && choose(&state, 2);
    fuzz_text mutant = {0};
    fuzz_append(&mutant, input.bytes, is_added ? end : start);
    fuzz_append(&mutant, ",", is_added && old.bytes[0] == '{');
    fuzz_append(&mutant, new.bytes, new.length);
    fuzz_append(&mutant, input.bytes + end, size - end);
    if (mutant.length <= most)
        memcpy(bytes, mutant.bytes, size = mutant.length);
    free(mutant.bytes);
    return size;
}
