// Internal. What must not outlive an interrupted program (CLI-4).
#pragma once

namespace plumbline::os {

// Each is a slot in a small table that a signal handler can read. Past its size, more are not
// watched.

void watch_group(int group);
void forget_group(int group);
/// The text must stay where it is until it is forgotten.
void watch_folder(const char* path);
void forget_folder(const char* path);

/// Makes SIGINT, SIGTERM and SIGHUP kill those process groups and remove those folders before they
/// end this process. A terminal does not signal other groups. It replaces handlers, so it is for
/// `main` to call.
void clean_up_on_interrupt();

}  // namespace plumbline::os
