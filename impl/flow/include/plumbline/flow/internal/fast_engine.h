// Internal. Leads to the source, which is installed in this file's place.
#include "../../../../fast/fast_engine.h"
