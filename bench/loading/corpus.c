/* Other people's files, with the types that read them. It is linked only with CORPUS. */
#include "loader.h"

DP_DECLARE(font);
DP_DECLARE(ldtk_project);
DP_DECLARE(sprite_sheet);
DP_DECLARE(tiled_map);

const corpus_file corpus_files[] = {{"wz2100_weapons.json", DP_TYPE(armoury)},
                                    {"aseprite_deliveryman.json", DP_TYPE(sprite_sheet)},
                                    {"ldtk_all_features.ldtk", DP_TYPE(ldtk_project)},
                                    {"tiled_title.json", DP_TYPE(tiled_map)},
                                    {"tiled_forest.tmx", DP_TYPE(tiled_map)},
                                    {"bmfont_nexalight32.xml", DP_TYPE(font)},
                                    {NULL, NULL}};
