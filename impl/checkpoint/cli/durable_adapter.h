// Internal. The checkpoint's adapter, which can also survive a kill (PROTOCOL-5).
#pragma once

#include "wire/adapter.h"

namespace plumbline::cli {

[[nodiscard]] protocol::Adapter durable_adapter();

}  // namespace plumbline::cli
