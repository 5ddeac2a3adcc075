#include "language/wire/cases.h"

namespace plumbline::cases {

template struct Forms<language::Operation, language::Answer>;

}  // namespace plumbline::cases
