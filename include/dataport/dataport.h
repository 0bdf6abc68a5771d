/* All of Dataport. A program links only the modules that it calls. */
#ifndef DATAPORT_DATAPORT_H
#define DATAPORT_DATAPORT_H

#include <dataport/console.h>
#include <dataport/core.h>
#include <dataport/download.h>
#include <dataport/entry.h>
#include <dataport/facts.h>
#include <dataport/library.h>
#include <dataport/live.h>
#include <dataport/machine.h>
#include <dataport/manager.h>
#include <dataport/pool.h>
#include <dataport/property.h>
#include <dataport/reader.h>
#include <dataport/save.h>
#include <dataport/settings.h>
#include <dataport/snapshot.h>
#include <dataport/store.h>
#include <dataport/tool.h>
#include <dataport/type.h>
#include <dataport/world.h>
#include <dataport/writer.h>

#endif
