// Internal. The verbs that a listing may use if it is run as a durable flow (CHECKPOINT-19).
#pragma once

#include "plumbline/flow/builtin.h"

namespace plumbline::host {

inline constexpr flow::Opcode exec_opcode{0xA0};
inline constexpr flow::Opcode probe_opcode{0xA1};
inline constexpr flow::Opcode ensure_opcode{0xA2};
inline constexpr flow::Opcode list_opcode{0xA3};
inline constexpr flow::Vocabulary durable_vocabulary =
    flow::IntegerDialect::vocabulary
        .with({{exec_opcode, "exec", 0, false, 0, flow::Immediate::Text},
               {probe_opcode, "probe", 0, true, 0, flow::Immediate::Text},
               {ensure_opcode, "ensure", 0, false, 0, flow::Immediate::Text},
               {list_opcode, "list", 0, true, 0, flow::Immediate::Text}})
        .value();

}  // namespace plumbline::host
