/* The inspector's protocol, as bytes. */
#include "test.h"

#include "core/error.h"

typedef struct {
    int16_t speed;
    char label[48];
    uint8_t pin;
} motor;

// clang-format off
DP_STRUCT(motor,
    DP_FIELD(motor, speed, DP_RANGE(-5, 90), DP_DEFAULT(7), DP_UNIT("rpm")),
    DP_FIELD(motor, label),
    DP_FIELD(motor, pin, DP_SECRET, DP_DEFAULT(231)));
// clang-format on

static DP_MANAGER(ports, 4, 0);
static DP_CONSOLE(console, 48, 768, dp_lean_commands, dp_remote_commands);
static motor fan, pump;
static char printed[768];
static size_t printed_length;

static bool collect(void *context, const char *bytes, size_t count)
{
    (void)context;
    assert_true(printed_length + count < sizeof printed);
    memcpy(printed + printed_length, bytes, count);
    printed[printed_length += count] = '\0';
    return true;
}

static void start(bool is_terminal)
{
    dp_property_reset(DP_PROPERTY(motor, &fan), NULL);
    (void)dp_register(&ports, DP_NAME("air/fan"), motor, &fan);
    (void)dp_register(&ports, DP_NAME("water/pump"), motor, (const motor *)&pump);
    printed_length = 0;
    dp_console_start(&console, &ports, (dp_sink){collect, NULL},
                     &(dp_console_options){.is_terminal = is_terminal});
}

static const char *type_line(const char *line)
{
    printed[printed_length = 0] = '\0';
    dp_console_feed(&console, line, strlen(line));
    return printed;
}

static size_t sum_of(const char *text)
{
    size_t sum = 0xffff;
    for (; *text; text++) {
        size_t top = (sum >> 8 ^ (uint8_t)*text) & 0xff;
        top ^= top >> 4;
        sum = (sum << 8 ^ top << 12 ^ top << 5 ^ top) & 0xffff;
    }
    return sum;
}

static const char *request(const char *line)
{
    char text[80];
    dp_print_text(text, sizeof text, "@ 7 %zu %s", sum_of(line), line);
    type_line(text);
    return type_line("\n");
}

TEST(a_reply_has_marks_an_end_and_a_sum)
{
    char expected[64];
    assert_int_equal(sum_of("123456789"), 0x29b1);
    start(false);
    dp_print_text(expected, sizeof expected, "@7 7 @7=0 1 %zu ", sum_of("7\n0 1 "));
    expected[4] = expected[strlen(expected) - 1] = '\n';
    assert_string_equal(request("get air/fan speed"), expected);
    assert_contains(request("set air/fan speed 91"), "\n@7=1 2 ");
    assert_contains(printed, "@7 error: ");
    assert_contains(request("@ 1 0 x"), "@7=1 3 ");
    assert_string_equal(type_line("get air/fan speed\n"), "7\n");
    start(false);
    assert_contains(request("?hello"), "@7 [1,48,2]\n@7=0 1 ");
}

TEST(a_damaged_request_does_not_run)
{
    char text[64];
    start(false);
    dp_print_text(text, sizeof text, "@ 7 %zu set air/fan speed 2", sum_of("set air/fan speed 25"));
    type_line(text);
    assert_contains(type_line("\n"), "@7=2 1 ");
    assert_int_equal(fan.speed, 7);
}

TEST(a_long_line_comes_in_pieces_in_order)
{
    start(false);
    size_t idle = dp_console_usage(&console).used;
    assert_contains(request("?put 36 5 |x"), "@7=1 ");
    assert_contains(request("?put 99999 0 |x"), "@7=1 ");
    assert_contains(request("?put 1 0 |far too long for it"), "@7=1 ");
    assert_contains(request("?put 36 0 |set air/fan label \"a "), "@7=0 ");
    assert_contains(request("?put 36 22 |skips one"), "@7=1 ");
    assert_string_equal(fan.label, "");
    assert_contains(request("?put 36 21 | rather  long \""), "@7=0 ");
    assert_string_equal(fan.label, "a  rather  long ");
    assert_int_equal(dp_console_usage(&console).used, idle);
}

TEST(the_list_is_filtered_and_paged)
{
    start(false);
    assert_contains(request("?list 1 5 * \"\" \"\" motor"),
                    "@7 [\"water/pump\",\"motor\",0,1]\n@7 2\n");
    assert_false(text_contains(printed, "fan"));
    assert_contains(request("?list 0 5 * \"\" FAN \"\""), "@7 [\"air/fan\",\"motor\",0,0]\n@7 1\n");
    assert_contains(request("?list 0 0 - \"\" \"\" \"\""), "@7 \"air/\"\n@7 \"water/\"\n@7 2\n");
    assert_contains(request("?list 0 5 + \"\" \"\" \"\""), "@7 0\n");
    static const char *const wrong[] = {
        "?list", "?get", "?type air/fan 3", "?type air/fan 0 0", "?original x", "?"};
    for (size_t at = 0; at < COUNT_OF(wrong); at++)
        assert_contains(request(wrong[at]), "@7=1 ");
}

TEST(types_are_data_and_secrets_stay_so)
{
    start(true);
    assert_contains(request("?type air/fan"), "\"rpm\"],[2,0,0,2,\"\",-5,90,7,[]]]\n");
    assert_contains(printed, "],[7,0,0,0,\"\",null,null,\"\",[]]]\n@7=0 ");
    assert_contains(request("?type air/fan 2"), "@7 [[],[7,0,0,0,\"\",null,null,\"\",[]]]\n");
    assert_contains(request("?get air/fan"), "@7 {\"speed\":7,\"label\":\"\"}\n");
    assert_contains(request("set air/fan pin 199"), "@7=0 ");
    assert_int_equal(fan.pin, 199);
    assert_false(text_contains(type_line("\x1b[A"), "199"));
}

TEST(any_request_gets_one_end_and_leaks_nothing)
{
    static const char *const words[] = {"?put", "?type", "?list", "?get",       "?original",
                                        "?",    "@",     "get",   "air/fan",    "0",
                                        "1",    "2",     "9",     "4294967295", "*",
                                        "=",    "\"\"",  "\"",    "|",          "|?put 3 0 |?h",
                                        "|?h"};
    start(false);
    assert_contains(request("?hello"), "@7=0 ");
    size_t idle = dp_console_usage(&console).used;
    uint32_t seed = 20;
    for (int round = 0; round < 3000; round++) {
        char line[36] = "";
        for (uint32_t at = 0, count = 1 + random_below(&seed, 7); at < count; at++) {
            size_t length = strlen(line);
            dp_print_text(line + length, sizeof line - length, at > 0 ? " %s" : "%s",
                          words[random_below(&seed, at > 0 ? COUNT_OF(words) : 8)]);
        }
        request(line);
        assert_true(text_contains(printed, "@7=0 ") != text_contains(printed, "@7=1 "));
    }
    assert_contains(request("?hello"), "@7=0 ");
    assert_int_equal(dp_console_usage(&console).used, idle);
}

RUN_TESTS(CASE(any_request_gets_one_end_and_leaks_nothing),
          CASE(a_reply_has_marks_an_end_and_a_sum), CASE(a_damaged_request_does_not_run),
          CASE(a_long_line_comes_in_pieces_in_order), CASE(the_list_is_filtered_and_paged),
          CASE(types_are_data_and_secrets_stay_so))
