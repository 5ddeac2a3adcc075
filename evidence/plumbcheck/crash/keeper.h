// How plumbcheck talks to plumbcheck-keeper: over two sockets, at these descriptors of the
// keeper's.
#pragma once

namespace plumbline::evidence::keeper {

/// The program's process sends its id, and waits for a seccomp filter, or for one byte if it is to
/// have none. The socket closes as the program starts. If it cannot, it sends the error's number,
/// negated if it was the filter that failed.
inline constexpr int start = 3;

/// The keeper sends the program's status, as `waitpid` gives it. Sent the number of a signal, it
/// sends that to every process and answers `done`. At the end of its orders it kills them all, and
/// then closes the socket.
inline constexpr int orders = 4;
inline constexpr int done = -1;

}  // namespace plumbline::evidence::keeper
