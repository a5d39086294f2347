"""Other people's words never pass as the user's, and the user's own are not lost."""

import json
from email.message import EmailMessage

import pytest

from foretype_builder.corpus.message import UNNAMED, sender_field

MINE = "I will call you this evening."
THEIRS = "My results came back from the clinic."


def mail(body, subject="Re: tea", **content):
    message = EmailMessage()
    message["From"], message["Subject"] = "me@example.org", subject
    message.set_content(body, **content)
    return message


@pytest.mark.parametrize(
    "introduction",
    [
        "\n\n----- Forwarded Message ----- From: Ann <ann@example.org>To: me Sent: Monday\n",
        " -------- Original message --------From: Ann Date: 3/5/21 Subject: tea ",
        '\n\n\ufeffOn 03/05/2021 10:15, "Ann" <ann@example.org> wrote:\n\n    ',
        "\n\n   On\u00a0Mon, 3 May 2021 at 10:15, Ann\n<ann@example.org> wrote:\n",
        "    On Monday, May 3, 2021, 10:15:00 AM GMT, Ann <ann@example.org> wrote:  ",
        "\n\nOn 3 May 2021, at 10:15, Ann wrote:\n\n\u200e> ",
        "\n\nAnn Lee wrote:\n\n",
        "\n\nAnn <ann@example.org> schrieb am Mo., 3. Mai 2021:\n",
        "\n\n2021-05-03 10:15 GMT+02:00 Ann <ann@example.org>:\n\n",
        "\n\nLe 3 mai 2021 à 10:15, Ann a écrit\u00a0:\n",
        "\n\nQuoting Ann <ann@example.org>:\n> ",
        "\n\nFrom: Ann\n\nSent: Monday\n\nTo: Me\n\nSubject: tea\n\n",
        "\n\n  *From:* Ann <ann@example.org>\n  *Date:* Monday\n\n",
        "\n\nFrom: Ann <ann@example.org> Sent: Monday To: Me Subject: tea\n",
        "\n\nVon: Ann\nGesendet: Montag\nAn: Me\nBetreff: Tee\n\n",
        "\n\nSubject: tea\nDate: Monday\nFrom: Ann\n\n",
        "\n\n\tTo: Me\n\tcc:\n\tSubject: tea\n\n",
        "\n\n---------------------- Forwarded by Me on 05/03/2001 ------------------\n",
        "\n\nBegin forwarded message:\n\n",
        "\n\n---- On Mon, 03 May 2021 10:15:00 +0000 Ann <ann@example.org> wrote ----\n\n",
        "\n\n>>> Ann <ann@example.org> 03/05/2021 10:15 >>>\n",
        "\n\n>>> Ann Lee 5/3/2021 10:15 AM >>>\n",
        "\n\nW dniu 3.05.2021 o 10:15, Ann pisze:\n",
        "\n\npon., 3 maj 2021 o 10:15 Ann <ann@example.org> napisał(a):\n\n",
        "\n\nAnn <ann@example.org>, 3 May 2021 Pzt, 10:15 tarihinde şunu yazdı:\n\n",
        "\n\n>From what I hear, ",
        "\n> " + "a long line " * 6 + "\nwrapped\n> ",
    ],
    ids=range(27),
)
def test_what_a_mail_quotes_or_forwards_is_left_out(read, introduction):
    assert read("a.eml", bytes(mail(MINE + introduction + THEIRS))) == [MINE]


@pytest.mark.parametrize(
    "body",
    [
        "On 3 May 1850 Dickens wrote: it was cold.\nI agree.",
        "On 3 May 2021 I wrote:\nplease pay.",
        "This is what we wrote:\nplease pay.",
        "From: London\nTo: Paris\nDate: 3 May\nPlease book it.",
        "I forwarded the original message to her.\n-- and she liked it --\nBye.",
        "Write to ann@example.org about these:\nTea.",
        "Write to ann@example.org by 10:15 about these:\nTea.",
        "---- Monday at 10:15 ----\nTea.",
        "On Monday at 10:15 we meet.\nBring this:\nTea.",
    ],
)
def test_a_mails_own_text_is_kept(read, body):
    assert read("a.eml", bytes(mail(body))) == body.split("\n")


def test_answers_between_quotations_are_kept(read):
    body = f"On 3 May 2021, Ann wrote:\n> {THEIRS}\nGood.\n\n> {THEIRS}\n\n{MINE}"
    assert read("a.eml", bytes(mail(body))) == ["Good.", MINE]


def test_a_forward_counts_only_if_it_shows_where_the_other_mail_starts(read):
    assert read("a.eml", bytes(mail(THEIRS, "Fwd: tea"))) == []
    message = mail(MINE, "Fwd: tea")
    message.add_attachment(mail(THEIRS))
    assert read("a.eml", bytes(message)) == [MINE]
    page = f"<p>{MINE}</p><blockquote>{THEIRS}</blockquote>"
    assert read("a.eml", bytes(mail(page, "FW: tea", subtype="html"))) == [MINE]


def listed(sender):
    """Two messages, with ``sender(name)`` as the fields that say who wrote each."""
    return [sender("Ann") | {"text": THEIRS}, sender("Me") | {"text": MINE}]


def cues(*texts):
    times = "00:00:01.000 --> 00:00:02.000"
    return "WEBVTT\n\n" + "".join(f"a/{n}\n{times}\n{text}\n\n" for n, text in enumerate(texts))


PLAIN = listed(lambda name: {"from": name})
DATED = listed(lambda name: {"date": "2024", "from": name})
LISTS = {
    "messenger.json": {
        "participants": ["Ann", "Me"],
        "messages": listed(lambda name: {"senderName": name, "reactions": [{"actor": "Me"}]}),
    },
    "teams.json": {"value": listed(lambda n: {"from": {"user": {"id": 1, "displayName": n}}})},
    "google.json": listed(lambda name: {"creator": {"email": "a@example.org", "name": name}}),
    "roles.json": listed(lambda name: {"role": name, "reply_to_user": "Me"}),
    "joined.json": listed(lambda name: {"authorname": name, "authorid": 1}),
    "threads.json": [{"id": 1, "messages": PLAIN}, {"id": 2, "messages": []}],
    "by-day.json": {"monday": PLAIN[:1], "tuesday": PLAIN[1:]},
    "columns.json": {"speaker": ["Ann", "Me"], "text": [THEIRS, MINE]},
    "account.json": {"chats": {"list": [{"name": "Ann", "messages": DATED}]}},
    "forwarded.json": [*DATED, DATED[1] | {"forwarded_from": "Ann", "text": THEIRS}],
    "nameless.json": [*PLAIN, {"from": None, "text": THEIRS}],
    "quoting.json": [PLAIN[0], PLAIN[1] | {"text": f"> {THEIRS}\n{MINE}"}],
    "sms.csv": f"Sender Name,Text\nAnn,{THEIRS}\nMe,{MINE}\n,{THEIRS}\n",
    "speakers.tsv": f"Speaker\tWhat was said\nAnn\t{THEIRS}\nMe\t{MINE}\n",
    "outlook.csv": f'Subject,Body,From: (Name)\ntea,{THEIRS},Ann\ntea,"{MINE}\n'
    f'-----Original Message-----\n{THEIRS}",Me\n',
    "copied.txt": f"Ann, [12.03.2024 09:10]\nHi\nMe, [12.03.2024 09:11]\n[Forwarded from Ann]\n"
    f"{THEIRS}\nMe, [12.03.2024 09:12]\n{MINE}\n",
    "pasted.txt": f"03/05/2021, 10:15 - Ann: Hi\n03/05/2021, 10:16 - Me: [02/05, 09:00] Jo: Oh\n"
    f"{THEIRS}\n03/05/2021, 10:17 - Me: {MINE}\n[9:01 am, 02/05/2021] Jo: {THEIRS}\n",
    "teams.vtt": cues("<v Ann>My results\ncame back</v>", f"<v.loud Me>{MINE}</v>", THEIRS),
    "zoom.vtt": cues(f"Ann: {THEIRS}", "Me: I will call you", "this evening."),
    "transcript.md": f"**Ann**: {THEIRS}\n\n**Me**: {MINE}\n\nAnn: Do.\n\nMe: [photo]",
}


@pytest.mark.parametrize("name", LISTS)
def test_any_list_of_messages_gives_its_senders(reader, name):
    content = LISTS[name] if isinstance(LISTS[name], str) else json.dumps(LISTS[name])
    messages = reader(name, content, senders=["me"])
    assert "".join(messages.blocks()).strip() == MINE
    assert messages.senders.keys() - {UNNAMED} == {"Ann", "Me"}


def test_nested_replies_have_their_own_senders(read):
    thread = [{"author": "Me", "body": MINE, "replies": [{"author": "Ann", "body": THEIRS}]}]
    both = ["body", "replies.body"]
    assert read("a.json", json.dumps(thread), columns=both, senders=["Me"]) == [MINE]


@pytest.mark.parametrize("name", ["file_name", "user_rating", "to_user", "from_date", "title"])
def test_other_fields_name_no_sender(name):
    assert sender_field([name]) is None
