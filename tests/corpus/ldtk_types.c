/* An LDtk project. Values that change type from one object to the next are raw. */
#include "record.h"

typedef const char *ldtk_any;

// clang-format off
DP_VALUE_TYPE(ldtk_any, DP_RAW);

#define ldtk_header_FIELDS(F, T) \
    F(T, dp_text, fileType) F(T, dp_text, app) F(T, dp_text, doc) F(T, dp_text, schema) \
    F(T, dp_text, appAuthor) F(T, dp_text, appVersion) F(T, dp_text, url)
RECORD(ldtk_header);

#define ldtk_entity_address_FIELDS(F, T) \
    F(T, dp_text, worldIid) F(T, dp_text, levelIid) F(T, dp_text, layerIid) \
    F(T, dp_text, entityIid)
RECORD(ldtk_entity_address);

LIST_OF(ldtk_entity_address_list, ldtk_entity_address);

#define ldtk_toc_instance_FIELDS(F, T) \
    F(T, ldtk_entity_address, iids) F(T, int32_t, worldX) F(T, int32_t, worldY) \
    F(T, int32_t, widPx) F(T, int32_t, heiPx) F(T, ldtk_any, fields)
RECORD(ldtk_toc_instance);

LIST_OF(ldtk_toc_instance_list, ldtk_toc_instance);

#define ldtk_toc_entry_FIELDS(F, T) \
    F(T, dp_text, identifier) F(T, ldtk_entity_address_list, instances) \
    F(T, ldtk_toc_instance_list, instancesData)
RECORD(ldtk_toc_entry);

LIST_OF(ldtk_toc_entry_list, ldtk_toc_entry);

LIST_OF(ldtk_strings, dp_text);

#define ldtk_grid_value_FIELDS(F, T) \
    F(T, int32_t, value) F(T, dp_text, identifier) F(T, dp_text, color) F(T, dp_text, tile) \
    F(T, int32_t, groupUid)
RECORD(ldtk_grid_value);

LIST_OF(ldtk_grid_value_list, ldtk_grid_value);

LIST_OF(ldtk_integers, int32_t);

LIST_OF(ldtk_integers_list, ldtk_integers);

#define ldtk_rule_FIELDS(F, T) \
    F(T, int32_t, uid) F(T, bool, active) F(T, int32_t, size) \
    F(T, ldtk_integers_list, tileRectsIds) F(T, int32_t, alpha) F(T, int32_t, chance) \
    F(T, bool, breakOnMatch) F(T, ldtk_integers, pattern) F(T, bool, flipX) F(T, bool, flipY) \
    F(T, int32_t, xModulo) F(T, int32_t, yModulo) F(T, int32_t, xOffset) F(T, int32_t, yOffset) \
    F(T, int32_t, tileXOffset) F(T, int32_t, tileYOffset) F(T, int32_t, tileRandomXMin) \
    F(T, int32_t, tileRandomXMax) F(T, int32_t, tileRandomYMin) F(T, int32_t, tileRandomYMax) \
    F(T, dp_text, checker) F(T, dp_text, tileMode) F(T, int32_t, pivotX) F(T, int32_t, pivotY) \
    F(T, dp_text, outOfBoundsValue) F(T, bool, invalidated) F(T, bool, perlinActive) \
    F(T, int32_t, perlinSeed) F(T, double, perlinScale) F(T, int32_t, perlinOctaves)
RECORD(ldtk_rule);

LIST_OF(ldtk_rule_list, ldtk_rule);

#define ldtk_rule_group_FIELDS(F, T) \
    F(T, int32_t, uid) F(T, dp_text, name) F(T, dp_text, color) F(T, dp_text, icon) \
    F(T, bool, active) F(T, bool, isOptional) F(T, ldtk_rule_list, rules) F(T, bool, usesWizard) \
    F(T, ldtk_strings, requiredBiomeValues) F(T, int32_t, biomeRequirementMode)
RECORD(ldtk_rule_group);

LIST_OF(ldtk_rule_group_list, ldtk_rule_group);

#define ldtk_layer_def_FIELDS(F, T) \
    F(T, dp_text, __type) F(T, dp_text, identifier) F(T, dp_text, type) F(T, int32_t, uid) \
    F(T, dp_text, doc) F(T, dp_text, uiColor) F(T, int32_t, gridSize) F(T, int32_t, guideGridWid) \
    F(T, int32_t, guideGridHei) F(T, int32_t, displayOpacity) F(T, int32_t, inactiveOpacity) \
    F(T, bool, hideInList) F(T, bool, hideFieldsWhenInactive) F(T, bool, canSelectWhenInactive) \
    F(T, bool, renderInWorldView) F(T, int32_t, pxOffsetX) F(T, int32_t, pxOffsetY) \
    F(T, int32_t, parallaxFactorX) F(T, int32_t, parallaxFactorY) F(T, bool, parallaxScaling) \
    F(T, ldtk_strings, requiredTags) F(T, ldtk_strings, excludedTags) \
    F(T, dp_text, autoTilesKilledByOtherLayerUid) F(T, ldtk_strings, uiFilterTags) \
    F(T, bool, useAsyncRender) F(T, ldtk_grid_value_list, intGridValues) \
    F(T, ldtk_strings, intGridValuesGroups) F(T, ldtk_rule_group_list, autoRuleGroups) \
    F(T, int32_t, autoSourceLayerDefUid) F(T, int32_t, tilesetDefUid) F(T, int32_t, tilePivotX) \
    F(T, int32_t, tilePivotY) F(T, dp_text, biomeFieldUid)
RECORD(ldtk_layer_def);

LIST_OF(ldtk_layer_def_list, ldtk_layer_def);

#define ldtk_tile_rect_FIELDS(F, T) \
    F(T, int32_t, tilesetUid) F(T, int32_t, x) F(T, int32_t, y) F(T, int32_t, w) F(T, int32_t, h)
RECORD(ldtk_tile_rect);

#define ldtk_editor_value_FIELDS(F, T) \
    F(T, dp_text, id) F(T, ldtk_any, params)
RECORD(ldtk_editor_value);

#define ldtk_field_def_FIELDS(F, T) \
    F(T, dp_text, identifier) F(T, dp_text, doc) F(T, dp_text, __type) F(T, int32_t, uid) \
    F(T, dp_text, type) F(T, bool, isArray) F(T, bool, canBeNull) F(T, dp_text, arrayMinLength) \
    F(T, dp_text, arrayMaxLength) F(T, dp_text, editorDisplayMode) \
    F(T, int32_t, editorDisplayScale) F(T, dp_text, editorDisplayPos) \
    F(T, dp_text, editorLinkStyle) F(T, dp_text, editorDisplayColor) F(T, bool, editorAlwaysShow) \
    F(T, bool, editorShowInWorld) F(T, bool, editorCutLongValues) F(T, dp_text, editorTextSuffix) \
    F(T, dp_text, editorTextPrefix) F(T, bool, useForSmartColor) F(T, bool, exportToToc) \
    F(T, bool, searchable) F(T, dp_text, min) F(T, dp_text, max) F(T, dp_text, regex) \
    F(T, dp_text, acceptFileTypes) F(T, ldtk_editor_value, defaultOverride) \
    F(T, dp_text, textLanguageMode) F(T, bool, symmetricalRef) F(T, bool, autoChainRef) \
    F(T, bool, allowOutOfLevelRef) F(T, dp_text, allowedRefs) F(T, dp_text, allowedRefsEntityUid) \
    F(T, ldtk_strings, allowedRefTags) F(T, dp_text, tilesetUid)
RECORD(ldtk_field_def);

LIST_OF(ldtk_field_def_list, ldtk_field_def);

#define ldtk_entity_def_FIELDS(F, T) \
    F(T, dp_text, identifier) F(T, int32_t, uid) F(T, ldtk_strings, tags) F(T, bool, exportToToc) \
    F(T, bool, allowOutOfBounds) F(T, dp_text, doc) F(T, int32_t, width) F(T, int32_t, height) \
    F(T, bool, resizableX) F(T, bool, resizableY) F(T, dp_text, minWidth) F(T, dp_text, maxWidth) \
    F(T, dp_text, minHeight) F(T, dp_text, maxHeight) F(T, bool, keepAspectRatio) \
    F(T, double, tileOpacity) F(T, double, fillOpacity) F(T, int32_t, lineOpacity) \
    F(T, bool, hollow) F(T, dp_text, color) F(T, dp_text, renderMode) F(T, bool, showName) \
    F(T, int32_t, tilesetId) F(T, dp_text, tileRenderMode) F(T, ldtk_tile_rect, tileRect) \
    F(T, dp_text, uiTileRect) F(T, ldtk_strings, nineSliceBorders) F(T, int32_t, maxCount) \
    F(T, dp_text, limitScope) F(T, dp_text, limitBehavior) F(T, double, pivotX) \
    F(T, double, pivotY) F(T, ldtk_field_def_list, fieldDefs)
RECORD(ldtk_entity_def);

LIST_OF(ldtk_entity_def_list, ldtk_entity_def);

#define ldtk_selection_FIELDS(F, T) \
    F(T, ldtk_integers, ids) F(T, dp_text, mode)
RECORD(ldtk_selection);

LIST_OF(ldtk_selection_list, ldtk_selection);

#define ldtk_pixel_cache_FIELDS(F, T) \
    F(T, dp_text, opaqueTiles) F(T, dp_text, averageColors)
RECORD(ldtk_pixel_cache);

#define ldtk_tileset_FIELDS(F, T) \
    F(T, int32_t, __cWid) F(T, int32_t, __cHei) F(T, dp_text, identifier) F(T, int32_t, uid) \
    F(T, dp_text, relPath) F(T, dp_text, embedAtlas) F(T, int32_t, pxWid) F(T, int32_t, pxHei) \
    F(T, int32_t, tileGridSize) F(T, int32_t, spacing) F(T, int32_t, padding) \
    F(T, ldtk_strings, tags) F(T, dp_text, tagsSourceEnumUid) F(T, ldtk_strings, enumTags) \
    F(T, ldtk_strings, customData) F(T, ldtk_selection_list, savedSelections) \
    F(T, ldtk_pixel_cache, cachedPixelData)
RECORD(ldtk_tileset);

LIST_OF(ldtk_tileset_list, ldtk_tileset);

#define ldtk_enum_value_FIELDS(F, T) \
    F(T, dp_text, id) F(T, ldtk_tile_rect, tileRect) F(T, int32_t, color)
RECORD(ldtk_enum_value);

LIST_OF(ldtk_enum_value_list, ldtk_enum_value);

#define ldtk_enum_def_FIELDS(F, T) \
    F(T, dp_text, identifier) F(T, int32_t, uid) F(T, ldtk_enum_value_list, values) \
    F(T, int32_t, iconTilesetUid) F(T, dp_text, externalRelPath) \
    F(T, dp_text, externalFileChecksum) F(T, ldtk_strings, tags)
RECORD(ldtk_enum_def);

LIST_OF(ldtk_enum_def_list, ldtk_enum_def);

#define ldtk_definitions_FIELDS(F, T) \
    F(T, ldtk_layer_def_list, layers) F(T, ldtk_entity_def_list, entities) \
    F(T, ldtk_tileset_list, tilesets) F(T, ldtk_enum_def_list, enums) \
    F(T, ldtk_enum_def_list, externalEnums) F(T, ldtk_strings, levelFields)
RECORD(ldtk_definitions);

LIST_OF(ldtk_reals, double);

#define ldtk_backdrop_FIELDS(F, T) \
    F(T, ldtk_integers, topLeftPx) F(T, ldtk_reals, scale) F(T, ldtk_reals, cropRect)
RECORD(ldtk_backdrop);

#define ldtk_tile_FIELDS(F, T) \
    F(T, ldtk_integers, px) F(T, ldtk_integers, src) F(T, int32_t, f) F(T, int32_t, t) \
    F(T, ldtk_integers, d) F(T, int32_t, a)
RECORD(ldtk_tile);

LIST_OF(ldtk_tile_list, ldtk_tile);

LIST_OF(ldtk_editor_value_list, ldtk_editor_value);

#define ldtk_field_FIELDS(F, T) \
    F(T, dp_text, __identifier) F(T, dp_text, __type) F(T, dp_text, __tile) F(T, int32_t, defUid) \
    F(T, ldtk_editor_value_list, realEditorValues) F(T, ldtk_any, __value)
RECORD(ldtk_field);

LIST_OF(ldtk_field_list, ldtk_field);

#define ldtk_entity_FIELDS(F, T) \
    F(T, dp_text, __identifier) F(T, ldtk_integers, __grid) F(T, ldtk_reals, __pivot) \
    F(T, ldtk_strings, __tags) F(T, ldtk_tile_rect, __tile) F(T, dp_text, __smartColor) \
    F(T, dp_text, iid) F(T, int32_t, width) F(T, int32_t, height) F(T, int32_t, defUid) \
    F(T, ldtk_integers, px) F(T, ldtk_field_list, fieldInstances)
RECORD(ldtk_entity);

LIST_OF(ldtk_entity_list, ldtk_entity);

#define ldtk_layer_FIELDS(F, T) \
    F(T, dp_text, __identifier) F(T, dp_text, __type) F(T, int32_t, __cWid) F(T, int32_t, __cHei) \
    F(T, int32_t, __gridSize) F(T, int32_t, __opacity) F(T, int32_t, __pxTotalOffsetX) \
    F(T, int32_t, __pxTotalOffsetY) F(T, int32_t, __tilesetDefUid) \
    F(T, dp_text, __tilesetRelPath) F(T, dp_text, iid) F(T, int32_t, levelId) \
    F(T, int32_t, layerDefUid) F(T, int32_t, pxOffsetX) F(T, int32_t, pxOffsetY) \
    F(T, bool, visible) F(T, ldtk_strings, optionalRules) F(T, ldtk_integers, intGridCsv) \
    F(T, ldtk_tile_list, autoLayerTiles) F(T, int32_t, seed) F(T, dp_text, overrideTilesetUid) \
    F(T, ldtk_tile_list, gridTiles) F(T, ldtk_entity_list, entityInstances)
RECORD(ldtk_layer);

LIST_OF(ldtk_layer_list, ldtk_layer);

#define ldtk_level_FIELDS(F, T) \
    F(T, dp_text, identifier) F(T, dp_text, iid) F(T, int32_t, uid) F(T, int32_t, worldX) \
    F(T, int32_t, worldY) F(T, int32_t, worldDepth) F(T, int32_t, pxWid) F(T, int32_t, pxHei) \
    F(T, dp_text, __bgColor) F(T, dp_text, bgColor) F(T, bool, useAutoIdentifier) \
    F(T, dp_text, bgRelPath) F(T, dp_text, bgPos) F(T, double, bgPivotX) F(T, double, bgPivotY) \
    F(T, dp_text, __smartColor) F(T, ldtk_backdrop, __bgPos) F(T, dp_text, externalRelPath) \
    F(T, ldtk_strings, fieldInstances) F(T, ldtk_layer_list, layerInstances) \
    F(T, ldtk_strings, __neighbours)
RECORD(ldtk_level);

LIST_OF(ldtk_level_list, ldtk_level);

#define ldtk_project_FIELDS(F, T) \
    F(T, ldtk_header, __header__) F(T, dp_text, iid) F(T, dp_text, jsonVersion) \
    F(T, int32_t, appBuildId) F(T, int32_t, nextUid) F(T, dp_text, identifierStyle) \
    F(T, ldtk_toc_entry_list, toc) F(T, dp_text, worldLayout) F(T, int32_t, worldGridWidth) \
    F(T, int32_t, worldGridHeight) F(T, int32_t, defaultLevelWidth) \
    F(T, int32_t, defaultLevelHeight) F(T, double, defaultPivotX) F(T, double, defaultPivotY) \
    F(T, int32_t, defaultGridSize) F(T, int32_t, defaultEntityWidth) \
    F(T, int32_t, defaultEntityHeight) F(T, dp_text, bgColor) F(T, dp_text, defaultLevelBgColor) \
    F(T, bool, minifyJson) F(T, bool, externalLevels) F(T, bool, exportTiled) \
    F(T, bool, simplifiedExport) F(T, dp_text, imageExportMode) F(T, bool, exportLevelBg) \
    F(T, dp_text, pngFilePattern) F(T, bool, backupOnSave) F(T, int32_t, backupLimit) \
    F(T, dp_text, backupRelPath) F(T, dp_text, levelNamePattern) F(T, dp_text, tutorialDesc) \
    F(T, ldtk_strings, customCommands) F(T, ldtk_strings, flags) F(T, ldtk_definitions, defs) \
    F(T, ldtk_level_list, levels) F(T, ldtk_strings, worlds) F(T, dp_text, dummyWorldIid)
RECORD(ldtk_project);
// clang-format on
