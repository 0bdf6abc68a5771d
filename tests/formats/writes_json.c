/* A program whose symbols show what writing JSON links. */
#include <dataport/writer.h>

int main(void)
{
    char text[8];
    const float half = 0.5f;
    return dp_write_json(DP_PROPERTY(float, &half), text, sizeof text, NULL, NULL, NULL) != DP_OK;
}
