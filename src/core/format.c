#include "format.h"

#include "utf8.h"

typedef struct line {
    char *next;
    char *end;
} line;

static void put_clean(line *out, const char *bytes, size_t length, size_t most)
{
    for (size_t at = 0; at < length;) {
        size_t width = dp_utf8_width(bytes + at, length - at);
        bool is_printable = width > 1 || (width == 1 && bytes[at] >= ' ' && bytes[at] != 0x7f);
        const char *shown = is_printable ? bytes + at : "?";
        width = is_printable ? width : 1;
        at += width;
        if (at > most) {
            shown = "...";
            width = 3;
            at = length;
        }
        if (width > (size_t)(out->end - out->next)) {
            out->end = out->next;
            return;
        }
        dp_memcpy(out->next, shown, width);
        out->next += width;
    }
}

static void put_count(line *out, size_t count)
{
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + count % 10);
        count /= 10;
    } while (count > 0);
    put_clean(out, digits + first, sizeof digits - first, SIZE_MAX);
}

void dp_format_list(char *text, size_t size, const char *format, va_list values)
{
    line out = {text, text + size - 1};
    for (; *format != '\0'; format++) {
        if (*format != '%' || *++format == '%') {
            put_clean(&out, format, 1, SIZE_MAX);
        } else if (*format == 's') {
            const char *whole = va_arg(values, const char *);
            put_clean(&out, whole, dp_strlen(whole), SIZE_MAX);
        } else if (*format == '.') {
            size_t length = (size_t)va_arg(values, int);
            put_clean(&out, va_arg(values, const char *), length, DP_FORMAT_QUOTE_MAX);
            format += 2;
        } else if (*format == 'c') {
            char letter = (char)va_arg(values, int);
            put_clean(&out, &letter, 1, SIZE_MAX);
        } else {
            DP_ASSERT(*format == 'z', "use only the formats that error.h lists");
            put_count(&out, va_arg(values, size_t));
            format++;
        }
    }
    *out.next = '\0';
}

void dp_format(char *text, size_t size, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    dp_format_list(text, size, format, values);
    va_end(values);
}
