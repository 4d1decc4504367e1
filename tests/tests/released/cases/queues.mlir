// flags: --jobs-choose-queue=queue=batch --canonicalize
// case: batch: the queue's own entry wins, and the other count is dead
%few = jobs.count 2
%many = jobs.count 64
%build = jobs.submit "make" workers(%few : index, %many : index [#jobs.queue<batch>])
%check = jobs.submit "make check" after(%build)

// -----

// case: no-command: our own rule is checked
// expected-error @+1 {{needs a command}}
%nothing = jobs.submit ""
