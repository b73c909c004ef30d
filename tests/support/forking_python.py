"""A `python` that starts real lm-eval in an instant, by forking a process that has imported it.

`forking_python.py --serve SOCKET` is that process. With the variable FORK_SOCKET, the same file takes
Python's `-m` or `-c` and has the server run them. The fork ends when this client does.
"""

import json
import os
import runpy
import signal
import socket
import sys
import threading
import traceback


def call():
    line = socket.socket(socket.AF_UNIX)
    line.connect(os.environ["FORK_SOCKET"])
    socket.send_fds(line, [b"."], [0, 1, 2])
    line.sendall(json.dumps(sys.argv[1:]).encode() + b"\n")
    code = line.recv(1)
    return code[0] if code else 1


def serve(path):
    import functools
    import gc

    gc.disable()  # imports make little garbage, and looking for it is a third of their cost
    import lm_eval.evaluator
    import lm_eval.models.huggingface
    import lm_eval.models.openai_completions
    import lm_eval.tasks
    import transformers.models.gpt_neox.modeling_gpt_neox  # noqa: F401

    # Each takes seconds: reading thousands of built-in tasks, and asking pip what is installed.
    manager = lm_eval.tasks.TaskManager
    manager.__init__ = functools.partialmethod(manager.__init__, include_defaults=False)
    lm_eval.evaluator.add_env_info = lambda results: None
    gc.freeze()
    gc.enable()

    listener = socket.socket(socket.AF_UNIX)
    listener.bind(path)
    listener.listen()
    print("ready", flush=True)
    while True:
        with listener.accept()[0] as line:
            if not os.fork():
                run(line)
        while reap():
            pass


def reap():
    try:
        return os.waitpid(-1, os.WNOHANG)[0]
    except ChildProcessError:
        return 0


def run(line):
    for number, descriptor in enumerate(socket.recv_fds(line, 1, 3)[1]):
        os.dup2(descriptor, number)
    form, what, *sys.argv[1:] = json.loads(line.makefile().readline())
    threading.Thread(target=lambda: line.recv(1) or os.kill(os.getpid(), signal.SIGKILL), daemon=True).start()
    code = 0
    try:
        if form == "-m":
            runpy.run_module(what, run_name="__main__", alter_sys=True)
        else:
            exec(what, {"__name__": "__main__"})
    except SystemExit as end:
        code = end.code if isinstance(end.code, int) else int(end.code is not None)
    except BaseException:
        traceback.print_exc()
        code = 1
    sys.stdout.flush()
    sys.stderr.flush()
    line.sendall(bytes([code]))
    os._exit(code)


if __name__ == "__main__":
    sys.exit(serve(sys.argv[2]) if sys.argv[1] == "--serve" else call())
