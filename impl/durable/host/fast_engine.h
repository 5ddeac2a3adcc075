// Internal. The fast engine, for a durable flow's dialect.
#pragma once

#include "durable/core/walk.h"

namespace plumbline::host {

durable::Engine fast_engine;

}  // namespace plumbline::host
