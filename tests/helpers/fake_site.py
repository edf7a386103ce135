"""A fake of adventofcode.com, served on the loopback interface. Every page is invented."""

import time

from werkzeug import Response

TOKEN = "5eed" * 32
PART_ONE = """<h2>--- Day 1: Counting Sheep ---</h2>
<p>The flock is <em>restless</em>. One sheep looks like this:</p>
<pre><code>7
</code></pre>
<p>For example:</p>
<pre><code>  1
<em>20</em>
300
</code></pre>
<p>Together they weigh <code><em>321</em></code>, not <code>3</code>.
Win a <em class="star">star</em>.</p>"""
PART_TWO = """<h2 id="part2">--- Part Two ---</h2>
<p>In the above example, the heaviest weighs <em><code>300</code></em>.</p>"""
# Its last emphasized value is not the example's answer, so the extracted draft is wrong.
MISLEADING_PART_ONE = PART_ONE + "<p>Next week they will weigh <code><em>999</em></code>.</p>"

ACCEPTED_MESSAGE = "That&apos;s the right answer! You are one gold star closer."
REJECTED_MESSAGE_TEMPLATE = (
    "That's not the right answer{}.  Please wait one minute before trying again."
)
WRONG_LEVEL_MESSAGE = "You don't seem to be solving the right level.  Did you already complete it?"


def render_verdict_page(message):
    return f"<html><body><main><article><p>{message}</p></article></main></body></html>"


class FakeSite:
    """A request handler that serves the same puzzle for every day."""

    def __init__(self):
        self.input = "  4\n50\n600\n"
        self.articles = [PART_ONE, PART_TWO]
        self.answers = ["654", "600"]
        self.stars = 0
        self.lockout_message = ""  # appended to a rejection; it overrides the default minute
        self.response_overrides = {}  # by endpoint: "input", "page" or "answer"
        self.requests = []

    def get_requests(self, endpoint):
        return [request for request in self.requests if request["endpoint"] == endpoint]

    @property
    def submissions(self):
        return [(request["level"], request["answer"]) for request in self.get_requests("answer")]

    def __call__(self, request):
        last_segment = request.path.rsplit("/", 1)[1]
        endpoint = "page" if last_segment.isdigit() else last_segment
        self.requests.append(
            {
                "endpoint": endpoint,
                "path": request.path,
                "time": time.monotonic(),
                "user_agent": request.headers["User-Agent"],
                **request.form,
            }
        )
        if endpoint in self.response_overrides:
            return self.response_overrides[endpoint]
        is_logged_in = request.cookies.get("session") == TOKEN
        if endpoint == "page":
            return Response(self.render_page(is_logged_in), mimetype="text/html")
        if not is_logged_in:
            return Response("Puzzle inputs differ by user.", 400)
        if endpoint == "input":
            return Response(self.input)
        message = self._evaluate_answer(int(request.form["level"]), request.form["answer"])
        return Response(render_verdict_page(message))

    def render_page(self, is_logged_in):
        star_count = self.stars if is_logged_in else 0
        main = ""
        for index, article in enumerate(self.articles[: star_count + 1]):
            main += f'<article class="day-desc">{article}</article>\n'
            if index < min(star_count, len(self.answers)):
                main += f"<p>Your puzzle answer was <code>{self.answers[index]}</code>.</p>\n"
        user = '<div class="user">me</div>' if is_logged_in else "To play, please identify yourself"
        return (
            f"<!DOCTYPE html><html><body><header>{user}</header><main>{main}</main></body></html>"
        )

    def _evaluate_answer(self, level, answer):
        if level != self.stars + 1:
            return WRONG_LEVEL_MESSAGE
        expected = self.answers[level - 1]
        if answer == expected:
            self.stars += 1
            return ACCEPTED_MESSAGE
        if not (answer.isdigit() and expected.isdigit()):
            return REJECTED_MESSAGE_TEMPLATE.format("")
        direction = "high" if int(answer) > int(expected) else "low"
        return (
            REJECTED_MESSAGE_TEMPLATE.format(f"; your answer is too {direction}")
            + self.lockout_message
        )
