#include "lesson/wire/cases.h"

namespace plumbline::cases {

template struct Forms<lesson::Operation, lesson::Answer>;

}  // namespace plumbline::cases
