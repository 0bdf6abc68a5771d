/* Finding a field option in the preprocessor. An option is a tuple (tag, flags, first, second),
 * whose tag is a word that is never defined and has our prefix, so that no macro of a game hits it.
 * `options` is a parenthesised list of them that ends with DP_NO_OPTION_. */
#ifndef DATAPORT_PRIVATE_OPTIONS_H
#define DATAPORT_PRIVATE_OPTIONS_H

/* Without this, GCC follows each error with a note for every macro of ours that led to it. */
#if defined(__GNUC__) && !defined(__clang__) && __INCLUDE_LEVEL__ > 0
#pragma GCC system_header
#endif

// clang-format off

#define DP_UNPACK_(...) __VA_ARGS__
#define DP_JOIN_(a, b) DP_JOIN_NOW_(a, b)
#define DP_JOIN_NOW_(a, b) a##b
#define DP_FIRST_(...) DP_FIRST_NOW_(__VA_ARGS__, ~)
#define DP_FIRST_NOW_(first, ...) first
#define DP_SECOND_(...) DP_SECOND_NOW_(__VA_ARGS__, ~)
#define DP_SECOND_NOW_(first, second, ...) second

/* DP_IF_(0 or 1)(then, otherwise) */
#define DP_IF_(condition) DP_JOIN_(DP_IF_, condition)
#define DP_IF_1(then, otherwise) then
#define DP_IF_0(then, otherwise) otherwise

#define DP_NO_OPTION_ (dp_NONE_, 0, ~, ~)

/* Applies `visit` to each option. It stops at DP_NO_OPTION_, so a plain field costs little. */
#define DP_EACH_(visit, with, options) DP_EACH_START_(visit, with, DP_UNPACK_ options, ~)
#define DP_EACH_START_(...) DP_EACH_1_(__VA_ARGS__)
#define DP_EACH_STOP_(...)
#define DP_THEN_(next, option) DP_SECOND_(DP_IS_LAST_ option, next)
#define DP_IS_LAST_(tag, ...) DP_LAST_##tag
#define DP_LAST_dp_NONE_ ~, DP_EACH_STOP_
#define DP_EACH_1_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_2_, o)(f, w, __VA_ARGS__, ~)
#define DP_EACH_2_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_3_, o)(f, w, __VA_ARGS__)
#define DP_EACH_3_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_4_, o)(f, w, __VA_ARGS__)
#define DP_EACH_4_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_5_, o)(f, w, __VA_ARGS__)
#define DP_EACH_5_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_6_, o)(f, w, __VA_ARGS__)
#define DP_EACH_6_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_7_, o)(f, w, __VA_ARGS__)
#define DP_EACH_7_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_8_, o)(f, w, __VA_ARGS__)
#define DP_EACH_8_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_9_, o)(f, w, __VA_ARGS__)
#define DP_EACH_9_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_10_, o)(f, w, __VA_ARGS__)
#define DP_EACH_10_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_11_, o)(f, w, __VA_ARGS__)
#define DP_EACH_11_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_12_, o)(f, w, __VA_ARGS__)
#define DP_EACH_12_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_13_, o)(f, w, __VA_ARGS__)
#define DP_EACH_13_(f, w, o, ...) f(w, o) DP_THEN_(DP_EACH_14_, o)(f, w, __VA_ARGS__)
#define DP_EACH_14_(f, w, o, ...) f(w, o) DP_THEN_(DP_TOO_MANY_FIELD_OPTIONS_, o)(f, w, __VA_ARGS__)

/* (1, first, second) for the option with this tag, or else (0, fallback...). */
#define DP_FIND_(tag, options, ...) DP_FIRST_(DP_EACH_(DP_OFFER_, tag, options) (0, __VA_ARGS__))
#define DP_OFFER_(wanted, option) DP_OFFER_OPEN_(wanted, DP_UNPACK_ option)
#define DP_OFFER_OPEN_(...) DP_OFFER_NOW_(__VA_ARGS__, ~, ~, ~, ~)
#define DP_OFFER_NOW_(wanted, tag, flags, first, second, ...) \
    DP_SECOND_(DP_SAME_##wanted##tag, DP_EACH_STOP_)(first, second)
#define DP_FOUND_(first, second) (1, first, second),
#define DP_SAME_dp_ALIASES_dp_ALIASES_ ~, DP_FOUND_
#define DP_SAME_dp_AS_dp_AS_ ~, DP_FOUND_
#define DP_SAME_dp_DEFAULT_dp_DEFAULT_ ~, DP_FOUND_
#define DP_SAME_dp_DOC_dp_DOC_ ~, DP_FOUND_
#define DP_SAME_dp_FORM_dp_FORM_ ~, DP_FOUND_
#define DP_SAME_dp_FROM_dp_FROM_ ~, DP_FOUND_
#define DP_SAME_dp_KEY_dp_KEY_ ~, DP_FOUND_
#define DP_SAME_dp_KIND_dp_KIND_ ~, DP_FOUND_
#define DP_SAME_dp_RANGE_dp_RANGE_ ~, DP_FOUND_
#define DP_SAME_dp_SHORTHAND_dp_SHORTHAND_ ~, DP_FOUND_
#define DP_SAME_dp_SKIPS_dp_SKIPS_ ~, DP_FOUND_
#define DP_SAME_dp_STORED_dp_STORED_ ~, DP_FOUND_
#define DP_SAME_dp_TAG_dp_TAG_ ~, DP_FOUND_
#define DP_SAME_dp_THROUGH_dp_THROUGH_ ~, DP_FOUND_
#define DP_SAME_dp_UNIT_dp_UNIT_ ~, DP_FOUND_
#define DP_SAME_dp_UNTAGGED_dp_UNTAGGED_ ~, DP_FOUND_

#define DP_PART_(part, found) part found
#define DP_PART_HAS_(has, first, second) has
#define DP_PART_FIRST_(has, first, second) first
#define DP_PART_SECOND_(has, first, second) second

/* Whether the option is there, and its two values. */
#define DP_HAS_(tag, options) DP_PART_(DP_PART_HAS_, DP_FIND_(tag, options, ~, ~))
#define DP_GET_(tag, options, fallback) DP_PART_(DP_PART_FIRST_, DP_FIND_(tag, options, fallback, ~))
#define DP_GET2_(tag, options, fallback) \
    DP_PART_(DP_PART_SECOND_, DP_FIND_(tag, options, ~, fallback))

/* How many options have this tag. */
#define DP_TALLY_(tag, options) (0 DP_EACH_(DP_TALLY_ONE_, tag, options))
#define DP_TALLY_ONE_(wanted, option) + DP_PART_(DP_PART_HAS_, DP_FIRST_(DP_OFFER_(wanted, option) (0, ~, ~)))

/* A misspelt option is no tuple. The macros above pass over it, so that only this one reports it. */
#define DP_ALL_FLAGS_(options) (0 DP_EACH_(DP_OR_FLAGS_, ~, options))
#define DP_OR_FLAGS_(with, option) | DP_SECOND_(DP_IS_OPTION_ option, DP_NO_SUCH_OPTION_)(option)
#define DP_IS_OPTION_(...) ~, DP_FLAGS_OF_
#define DP_FLAGS_OF_(option) DP_SECOND_ option
#define DP_NO_SUCH_OPTION_(option) DP_CHECK_(0, "there is no such option: " #option)
#define DP_CHECK_OPTIONS_(options) _Static_assert(DP_ALL_FLAGS_(options) + 1, "")

// clang-format on

#endif
