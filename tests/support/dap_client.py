"""A debugger that speaks the Debug Adapter Protocol. It attaches as an editor would with a configuration from
launch.json, stops at a line of a local file, prints where it is and an expression's value, and lets the program end.

Usage: dap_client.py CONFIGURATION FILE LINE EXPRESSION
"""

import json
import socket
import sys

configuration, path, line, expression = json.loads(sys.argv[1]), sys.argv[2], int(sys.argv[3]), sys.argv[4]
number = 0


class Session:
    def __init__(self, arguments):
        address = arguments["connect"]["host"], arguments["connect"]["port"]
        self.stream = socket.create_connection(address, timeout=60).makefile("rwb")
        self.unread = []
        self.ask("initialize", adapterID="debugpy", clientID="vscode", pathFormat="path", linesStartAt1=True)
        self.send("attach", **arguments)
        self.wait(event="initialized")
        self.ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": line}])
        self.ask("configurationDone")

    def send(self, command, **arguments):
        global number
        number += 1
        body = json.dumps({"seq": number, "type": "request", "command": command, "arguments": arguments}).encode()
        self.stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.stream.flush()
        return number

    def wait(self, **wanted):
        while True:
            for message in self.unread:
                if all(message.get(key) in str(value).split() + [value] for key, value in wanted.items()):
                    self.unread.remove(message)
                    return message
            size = int(self.stream.readline().split(b":")[1])
            self.stream.readline()
            self.unread.append(json.loads(self.stream.read(size)))

    def ask(self, command, **arguments):
        answer = self.wait(request_seq=self.send(command, **arguments))
        assert answer["success"], answer
        return answer.get("body")


sessions = [Session(configuration)]
# A launcher's workers each get a session of their own.
while (event := sessions[-1].wait(event="stopped debugpyAttach"))["event"] == "debugpyAttach":
    sessions.append(Session(event["body"]))
thread = event["body"]["threadId"]
frame = sessions[-1].ask("stackTrace", threadId=thread)["stackFrames"][0]
value = sessions[-1].ask("evaluate", expression=expression, frameId=frame["id"])["result"]
print(f"{frame['source']['path']}:{frame['line']} {value}")
sessions[-1].ask("continue", threadId=thread)
