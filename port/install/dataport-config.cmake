# Defines dataport::dataport, and dataport::tool if that was installed. The prefix may be moved.
get_filename_component(_dataport_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

if(NOT TARGET dataport::dataport)
    add_library(dataport::dataport STATIC IMPORTED)
    set_target_properties(dataport::dataport PROPERTIES
        IMPORTED_LOCATION "${_dataport_prefix}/lib/libdataport.a"
        INTERFACE_INCLUDE_DIRECTORIES "${_dataport_prefix}/include")
endif()

if(NOT TARGET dataport::tool AND EXISTS "${_dataport_prefix}/lib/libdataport_tool.a")
    add_library(dataport::tool STATIC IMPORTED)
    set_target_properties(dataport::tool PROPERTIES
        IMPORTED_LOCATION "${_dataport_prefix}/lib/libdataport_tool.a"
        INTERFACE_LINK_LIBRARIES dataport::dataport)
endif()

unset(_dataport_prefix)
