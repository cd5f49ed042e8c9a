"""A user of the dashboard, who sends its forms as a browser without scripts would."""

import html
import re
from html.parser import HTMLParser
from urllib.parse import quote, urlencode

from support.web import fetch, link, log_in


class Form:
    def __init__(self, action):
        self.action = action
        self.fields = {}
        self.buttons = {}  # The attributes of each, by its text.


class FormReader(HTMLParser):
    """Collects a page's forms, with the values that their fields start with."""

    def __init__(self, page):
        super().__init__()
        self.forms, self.open_tag, self.attributes, self.select = [], None, {}, None
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        self.open_tag, self.attributes = tag, dict(attributes)
        name, value = self.attributes.get("name"), self.attributes.get("value", "")
        is_unchecked = (
            self.attributes.get("type") == "checkbox" and "checked" not in self.attributes
        )
        if tag == "form":
            self.forms.append(Form(self.attributes.get("action")))
        elif tag in ("input", "textarea") and name and not is_unchecked:
            self.forms[-1].fields[name] = value
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            fields = self.forms[-1].fields
            if self.select not in fields or "selected" in self.attributes:
                fields[self.select] = value

    def handle_data(self, text):
        if self.open_tag == "button":
            self.forms[-1].buttons[text.strip()] = self.attributes
        elif self.open_tag == "textarea":
            self.forms[-1].fields[self.attributes["name"]] = text

    def handle_endtag(self, tag):
        if tag == "select":
            self.select = None
        self.open_tag = None


def buttons(page):
    return {text for form in FormReader(page).forms for text in form.buttons}


def form_with(page, button):
    """The first form that has this button. One that only a script can send comes last."""
    found = [form for form in FormReader(page).forms if button in form.buttons]
    found.sort(key=lambda form: form.action is None)
    assert found, f"no button {button!r} among {buttons(page)}"
    return found[0]


def words_of(page):
    """A page's text without its markup, with one space between words."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page.text)).split())


class Visitor:
    def __init__(self, web, name, role="write"):
        """The role "server" makes an admin of the server."""
        self.web = web
        if role == "server":
            self.user = web.server_admin(name, password="secret")
        else:
            self.user = web.user(name, role=role, password="secret")
        self.cookie, self.csrf = log_in(web, name, "secret")
        self.confirmation = ""

    def send(self, address, **options):
        cookies = f"{self.cookie}; {self.confirmation}"
        answer = fetch(self.web, address, Cookie=cookies, **options)
        if cookie := answer.headers["Set-Cookie"]:
            self.confirmation = "" if "Max-Age=0" in cookie else cookie.split(";")[0]
        return answer

    def get(self, address):
        return self.send(address)

    def follow(self, page, words):
        return self.get(link(page, words).split("#")[0])

    def post(self, address, **fields):
        return self.send(address, method="POST", form={"csrf": self.csrf, **fields})

    def submit(self, page, button, **typed):
        """Fills in a page's form, chooses its button, and returns the page that follows."""
        form = form_with(page, button)
        assert typed.keys() <= form.fields.keys()
        chosen = form.buttons[button]
        pressed = {chosen["name"]: chosen["value"]} if "name" in chosen else {}
        answer = self.post(chosen.get("formaction", form.action), **form.fields | typed | pressed)
        return (
            self.get(answer.headers["Location"].split("#")[0]) if answer.status == 303 else answer
        )

    def upload(self, path, content, **fields):
        """Sends what the upload form's script does."""
        start = urlencode({"branch": "main", "message": "upload", **fields}).encode()
        address = f"/c/robot/upload/{quote(path)}?fields={len(start)}"
        return self.send(
            address, method="POST", body=start + content, **{"X-CSRF-Token": self.csrf}
        )

    def follow_hint(self, refusal, words, button):
        """Checks an error's wording, and returns the page that its button leads to."""
        assert refusal.status >= 400
        assert words in html.unescape(refusal.text)
        assert not re.search(r"\bflr(-server)? [a-z]|--[a-z]", words_of(refusal))
        page = self.follow(refusal, button)
        assert page.status == 200
        return page
