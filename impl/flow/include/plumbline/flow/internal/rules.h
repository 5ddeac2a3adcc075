// Internal. Leads to the source, which is installed in this file's place.
#include "../../../../core/rules.h"
