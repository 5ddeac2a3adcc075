/* CHECKPOINT-38: the protocol of durable flows, for the model checker Spin.
 *
 *     spin -run -a durable.pml
 *
 * The flow is `exec; ensure; exec`. An operator runs it and follows its advice, a second runner may
 * start at any time, and up to FAULTS things go wrong. Spin tries every order of their steps.
 *
 * With -DDEFECT=..., one rule is left out, and Spin must find what then goes wrong. With -DREPLAY,
 * what a real process does between two of its commits is one step, so that the lines printed can be
 * played on the real program.
 */
#ifndef FAULTS
#define FAULTS 3
#endif
#define STEPS 3
#define is_ensure(step) (step == 1)

#define COMMAND_HOLDS_NOTHING 1 /* Only a runner makes a run busy, as in release e34f0cc. */
#define ADVICE_WHILE_ALIVE 2    /* A runner gives advice though its command has left a child. */
#define NO_ATTEMPT 3            /* `not-applied` has no --attempt. */
#define SERVER_HOLDS_THE_RUN 4  /* A finished step's server makes the run busy. */
#define RUNNER_CHECKED_LAST 5   /* A reader looks for commands before it looks for a runner. */
#ifndef DEFECT
#define DEFECT 0
#endif

#ifdef REPLAY
#define together atomic
/* Chance would otherwise spend every fault on the first step. */
byte calm;
#define may_go_wrong (faults < FAULTS && !is_over && calm == 0)
#define go_wrong faults++; if :: calm = 0 :: calm = 1 :: calm = 2 :: calm = 3 :: calm = 5 fi
#define go_well calm = (calm > 0 -> calm - 1 : 0)
#else
#define together
#define may_go_wrong (faults < FAULTS && !is_over)
#define go_wrong faults++
#define go_well skip
#endif

/* Kinds of effect; how a runner or a paste ends; and what is left of a command. */
mtype = { NotApplied, Applied, Unknown, Repeatable };
mtype = { Running, Finished, Stopped, Killed, Accepted };
mtype = { RunBusy, EffectUnknown, EffectNotApplied, CommandFailed, Io, UnknownName };
mtype = { Shell, Child };

/* The store. Steps are completed in order, so `next` is the first that is not. */
mtype effect[STEPS + 1];
byte attempts[STEPS + 1];
byte next;
bool is_bound, has_ended, is_being_written;
#define is_unknown (effect[next] == Unknown)

/* The kernel. `lock` and `parent_of` are 1 more than a runner's number, or 0. */
byte lock;
mtype runner[2];
bool is_killed[2];
byte status[2]; /* 1 more than the exit status of the runner's command, or 0. */
mtype command[2];
byte step_of[2], parent_of[2];
bool server[STEPS + 1];
#define at_work(step) (command[0] && step_of[0] == step || command[1] && step_of[1] == step)
#define any_server (server[0] || server[1] || server[2])
#define lives (DEFECT != COMMAND_HOLDS_NOTHING && \
               (at_work(next) || server[next] || DEFECT == SERVER_HOLDS_THE_RUN && any_server))

/* The world, and the last advice that was printed. */
byte happened[STEPS];
byte advised_step, advised_attempt;
bool is_advice_new, is_late_one_about, is_over;
byte faults;

/* A commit may fail before it is stored, or after. */
#define commit(who, change) \
  if \
  :: change; is_stored = true; go_well; printf("commit %d succeeds\n", who) \
  :: may_go_wrong -> go_wrong; is_stored = false; printf("commit %d fails\n", who) \
  :: may_go_wrong -> go_wrong; change; is_stored = false; printf("commit %d fails_late\n", who) \
  fi

inline advise(step, attempt) {
  advised_step = step; advised_attempt = attempt; is_advice_new = true;
  printf("advice %d %d\n", step, attempt)
}

/* CHECKPOINT-20 and 32 */
inline complete() {
  assert(happened[next] > 0); /* No step is lost by being passed over. */
  effect[next] = Applied; next++
}

inline note_intent() {
  effect[next] = (is_ensure(next) -> Repeatable : Unknown); attempts[next]++
}

/* CHECKPOINT-23 and 26 */
inline leave(code) {
  atomic {
    runner[me] = code; printf("exit %d %e\n", me, runner[me]);
    if
    :: runner[me] == EffectUnknown && is_unknown && (!lives || DEFECT == ADVICE_WHILE_ALIVE) ->
       advise(next, attempts[next])
    :: else
    fi;
    status[me] = 0; lock = (lock == me + 1 -> 0 : lock); was_unknown = false; is_stored = false;
    goto idle
  }
}

#define store(change) \
  atomic { !is_being_written -> commit(me, change); if :: !is_stored -> leave(Io) :: else fi }

inline stop(code) { atomic { !is_being_written -> commit(me, skip); leave(code) } }

proctype Runner(byte me) {
  bool is_stored, was_unknown, free;
idle:
  {
    together {
      atomic {
        runner[me] == Running -> printf("start %d\n", me);
        if :: lock -> leave(RunBusy) :: else -> lock = me + 1 fi
      };
      was_unknown = is_unknown;
      if
      :: lives -> leave(RunBusy)
      :: else
      fi;
      if
      :: was_unknown -> leave(EffectUnknown)
      :: has_ended -> leave(Finished)
      :: else -> printf("hold %d\n", me)
      fi
    };
    store(is_bound = true);
    do
    :: next == STEPS -> atomic { store(has_ended = true); leave(Finished) }
    :: next < STEPS && effect[next] == Applied -> store(complete())
    :: else ->
       assert(!is_unknown);
       store(note_intent());
       atomic {
         assert(!at_work(next) && !server[next]); /* No two attempts overlap. */
         free = (command[0] != 0); assert(!command[free]); printf("spawn %d %d\n", me, free);
         step_of[free] = next; parent_of[free] = me + 1; command[free] = Shell;
         status[me] = 0; free = 0
       };
       if
       :: status[me] == 0 + 1 -> store(complete())
       :: status[me] == 75 + 1 -> store(effect[next] = NotApplied); stop(EffectNotApplied)
       :: status[me] == 1 + 1 ->
          if :: is_ensure(next) -> stop(CommandFailed) :: else -> stop(EffectUnknown) fi
       fi
    od
  } unless { atomic { is_killed[me] -> is_killed[me] = false; was_unknown = false; goto idle } }
}

inline end_shell(how, left) {
  if
  :: parent_of[me] -> status[parent_of[me] - 1] = how + 1; parent_of[me] = 0
  :: else
  fi;
  command[me] = left
}

/* It may fail, or be killed, before its effect or after. Its child may act after it has gone. */
proctype Command(byte me) {
  bool has_acted;
  do
  :: atomic {
       command[me] && !has_acted -> has_acted = true; printf("act %d\n", me);
       assert(is_ensure(step_of[me]) || happened[step_of[me]] == 0); /* No exec happens twice. */
       happened[step_of[me]] = 1
     }
  :: atomic {
       command[me] == Shell && (has_acted || may_go_wrong) ->
       if
       :: has_acted -> printf("end %d 0\n", me); end_shell(0, 0)
       :: has_acted && !any_server ->
          printf("serve %d %d\n", me, step_of[me]); server[step_of[me]] = true; end_shell(0, 0)
       :: may_go_wrong && !has_acted -> go_wrong; printf("end %d 75\n", me); end_shell(75, 0)
       :: may_go_wrong -> go_wrong; printf("kill_command %d\n", me); end_shell(1, 0)
       :: may_go_wrong -> go_wrong; printf("leave_child %d\n", me); end_shell(1, Child)
       fi;
       has_acted = has_acted && command[me]; step_of[me] = (command[me] -> step_of[me] : 0)
     }
  :: atomic {
       command[me] == Child -> printf("end %d 0\n", me);
       command[me] = 0; has_acted = false; step_of[me] = 0
     }
  od
}

/* CHECKPOINT-26. Two looks, between which anything may happen. */
inline look_if_busy() {
  is_busy = (DEFECT == RUNNER_CHECKED_LAST -> lives : lock != 0);
  is_busy = is_busy || (DEFECT == RUNNER_CHECKED_LAST -> lock != 0 : lives)
}

inline forget() { step = 0; attempt = 0; kind = 0; answer = 0; is_busy = false; is_stored = false }

/* CHECKPOINT-33 */
inline flow_status() {
  together {
    atomic {
      step = next; attempt = (is_unknown -> attempts[next] : 0);
      answer = (has_ended -> Finished : Stopped)
    };
    look_if_busy();
    atomic {
      answer = (is_busy -> Running : answer); printf("status 0 %e\n", answer);
      if :: !is_busy && attempt > 0 -> advise(step, attempt) :: else fi;
      forget()
    }
  }
}

/* CHECKPOINT-23. Reads the advice, looks at the world, and pastes the command that fits. */
inline reconcile() {
  atomic {
    step = advised_step; attempt = advised_attempt; is_advice_new = is_advice_new && is_late
  };
  kind = (happened[step] -> Applied : NotApplied);
  together {
    atomic {
      !is_being_written -> is_being_written = true;
      printf("paste %d %d %e\n", step, attempt, kind);
      answer = (effect[step] == kind -> Accepted : 0);
      if
      :: !answer && (effect[step] != Unknown ||
                     kind == NotApplied && DEFECT != NO_ATTEMPT && attempt != attempts[step]) ->
         answer = UnknownName
      :: else
      fi
    };
    if :: !answer -> look_if_busy() :: else fi;
    atomic {
      if
      :: is_busy -> answer = RunBusy
      :: answer == UnknownName
      :: else -> commit(2, effect[step] = kind); answer = (is_stored -> Accepted : Io)
      fi;
      printf("exit 2 %e\n", answer); is_being_written = false; forget()
    }
  }
}

#define is_quiet (runner[1] != Running && !command[0] && !command[1] && !is_late_one_about)

/* The first does only what it is told to. The second comes upon the last advice, however old. */
proctype Operator(bool is_late) {
  bool is_busy, is_stored;
  byte step, attempt;
  mtype kind, answer;
  do
  :: atomic { is_late && may_go_wrong && advised_attempt -> go_wrong; is_late_one_about = true };
     reconcile();
     is_late_one_about = false
  :: !is_late ->
     if :: is_bound -> flow_status() :: skip fi;
     if
     :: is_advice_new -> reconcile()
     :: atomic { is_advice_new && may_go_wrong -> go_wrong; is_advice_new = false } /* Killed. */
     :: !is_advice_new
     fi;
     runner[0] = Running;
     atomic {
       runner[0] != Running ->
       if
       :: runner[0] == Finished -> is_quiet -> break
       :: runner[0] == RunBusy ->
          !lock && !at_work(next) ->
          if :: server[next] -> printf("end_server %d\n", next); server[next] = false :: else fi
       :: else
       fi
     }
  od;
  atomic { assert(next == STEPS && happened[0] && happened[1] && happened[2]); is_over = true }
}

inline kill(who) {
  go_wrong; printf("kill_runner %d\n", who); runner[who] = Killed; is_killed[who] = true;
  lock = (lock == who + 1 -> 0 : lock);
  parent_of[0] = (parent_of[0] == who + 1 -> 0 : parent_of[0]);
  parent_of[1] = (parent_of[1] == who + 1 -> 0 : parent_of[1])
}

/* It starts the others, and then kills a runner, or starts the second, at any time. */
init {
  atomic {
    run Runner(0); run Runner(1); run Command(0); run Command(1);
    run Operator(false); run Operator(true)
  };
  do
  :: atomic { may_go_wrong && lock == 1 -> kill(0) }
  :: atomic { may_go_wrong && lock == 2 -> kill(1) }
  :: atomic { may_go_wrong && runner[1] != Running -> go_wrong; runner[1] = Running }
  od
}

/* Faults are optional and few, so this says that the advice leads to the end from every state. */
ltl advice_leads_to_the_end { <> is_over }
