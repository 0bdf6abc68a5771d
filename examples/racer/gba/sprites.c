#include "sprites.h"

#include "gba.h"

#define PALETTES ((volatile uint16_t *)0x05000200)
#define TILES ((volatile uint32_t *)0x06010000)
#define ATTRIBUTES ((volatile uint16_t *)0x07000000)

enum {
    MAX_SPRITES = 64,
    MAX_LIVERIES = 8,
    SHIP_TILE = 512,
    FONT_TILE = SHIP_TILE + 8
};
enum {
    CLEAR,
    SHADOW,
    WHITE,
    LIVERY,
    SHADE,
    GLASS,
    FLAME
};
enum {
    HIDDEN = 0x200,
    SCALED = 0x100,
    DOUBLE_ROOM = 0x200,
    WIDE = 0x4000,
    SIZE_32 = 0x8000
};

/* Each row holds a sprite's three attributes and a quarter of a ship's scaling matrix. */
static uint16_t table[MAX_SPRITES][4];
static uint16_t liveries[MAX_LIVERIES];
static int sprite_count, ship_count;

/* The left half, from behind; each digit is a colour. */
static const char ship_art[16][17] = {
    "                ", "               5", "              55", "             355",
    " 2          3352", " 33        33333", " 33      3333332", " 333  3333333332",
    " 233333333444444", " 433333441111444", "  44444416666144", "    444162222614",
    "        1666611 ", "                ", "     11111111111", "        11111111",
};

/* Five rows of three pixels, an octal digit a row: 0 to 9, then A to Z, then '/'. */
static const uint16_t font[] = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
    025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227, 011152,
    055655, 044447, 057755, 065555, 025552, 065644, 025563, 065655, 034216, 072222,
    055557, 055552, 055775, 055255, 055222, 071247, 011244,
};

static void load_ship(void)
{
    for (int y = 0; y < 16; y++) {
        for (int tile = 0; tile < 4; tile++) {
            uint32_t pixels = 0;
            for (int x = tile * 8 + 7; x >= tile * 8; x--)
                pixels = pixels << 4 | (ship_art[y][x < 16 ? x : 31 - x] & 15u);
            TILES[(SHIP_TILE + y / 8 * 4 + tile) * 8 + y % 8] = pixels;
        }
    }
}

/* Glyphs are drawn twice as wide, with a shadow below. */
static void load_glyph(size_t glyph)
{
    uint32_t above = 0;
    for (size_t y = 0; y < 8; y++) {
        uint32_t bits = y < 5 ? font[glyph] >> (12 - 3 * y) & 7u : 0;
        uint32_t lit = (bits >> 2 | (bits & 2) << 7 | (bits & 1) << 16) * 0x11;
        TILES[(FONT_TILE + glyph) * 8 + y] = lit * WHITE | (above & ~lit) * SHADOW;
        above = lit;
    }
}

void sprites_load(void)
{
    load_ship();
    for (size_t glyph = 0; glyph < sizeof font / sizeof font[0]; glyph++)
        load_glyph(glyph);
    for (volatile uint16_t *palette = PALETTES; palette < PALETTES + 16 * MAX_LIVERIES;
         palette += 16) {
        palette[SHADOW] = 0x1042;
        palette[WHITE] = 0x7fff;
        palette[GLASS] = 0x7f4c;
        palette[FLAME] = 0x127f;
    }
    for (int sprite = 0; sprite < 128; sprite++)
        ATTRIBUTES[sprite * 4] = HIDDEN;
}

static void add(int x, int y, int shape, int size, int tile)
{
    if (sprite_count == MAX_SPRITES || x <= -64 || x >= GBA_WIDTH)
        return;
    uint16_t *sprite = table[sprite_count++];
    sprite[0] = (uint16_t)(shape | (y & 0xff));
    sprite[1] = (uint16_t)(size | (x & 0x1ff));
    sprite[2] = (uint16_t)tile;
}

int sprites_add_text(int x, int y, const char *text)
{
    for (; *text != '\0'; text++, x += 8) {
        int letter = (*text | 0x20) - 'a';
        if (*text >= '0' && *text <= '9')
            add(x, y, 0, 0, FONT_TILE + *text - '0');
        else if (letter >= 0 && letter < 26)
            add(x, y, 0, 0, FONT_TILE + 10 + letter);
        else if (*text == '/')
            add(x, y, 0, 0, FONT_TILE + 36);
    }
    return x;
}

int sprites_add_number(int x, int y, uint32_t number)
{
    char text[11] = "";
    char *first = text + sizeof text - 1;
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    return sprites_add_text(x, y, first);
}

void sprites_add_ship(screen_point at, const uint8_t livery[3])
{
    if (ship_count == MAX_LIVERIES)
        return;
    int ship = ship_count++;
    liveries[ship] = (uint16_t)(livery[0] >> 3 | livery[1] >> 3 << 5 | livery[2] >> 3 << 10);
    /* The art has 12 pixels a metre, and the hardware can at most double it. */
    fixed shrink = FIXED(12) / (at.scale / 256);
    table[ship * 4][3] = table[ship * 4 + 3][3] = (uint16_t)(shrink < 128 ? 128 : shrink);
    add(at.x - 32, at.y - 16 - at.scale / FIXED(2), WIDE | SCALED | DOUBLE_ROOM,
        SIZE_32 | ship << 9, SHIP_TILE | ship << 12);
}

void sprites_show(void)
{
    for (int sprite = 0; sprite < MAX_SPRITES; sprite++) {
        if (sprite >= sprite_count)
            table[sprite][0] = HIDDEN;
        for (int part = 0; part < 4; part++)
            ATTRIBUTES[sprite * 4 + part] = table[sprite][part];
    }
    for (int ship = 0; ship < ship_count; ship++) {
        PALETTES[ship * 16 + LIVERY] = liveries[ship];
        PALETTES[ship * 16 + SHADE] = liveries[ship] >> 1 & 0x3def;
    }
    sprite_count = ship_count = 0;
}
