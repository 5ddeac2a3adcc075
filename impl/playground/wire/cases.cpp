#include "playground/wire/cases.h"

namespace plumbline::cases {

template struct Forms<playground::Operation, playground::Answer>;

}  // namespace plumbline::cases
