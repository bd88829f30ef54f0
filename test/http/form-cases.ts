// Forms, and what Chromium sends for each. `npm run test:browser` holds them against Chromium, and
// `npm test` against `submit`. Each page is at /shop/page?from=home.
//
// `query` and `fields` are submit's arguments. `inBrowser` does the same by hand, before `press`, or
// else the form's first submit button, is pressed. `charset` is the page's, and UTF-8 by default.
const post = (inside, attributes = "") =>
  `<form method=post action=/to ${attributes}>${inside}</form>`;
const posted = (body) => `POST /to application/x-www-form-urlencoded ${body}`;
const part = (head, value) =>
  `--BOUNDARY\r\nContent-Disposition: form-data; ${head}\r\n\r\n${value}\r\n`;
const multipart = (...parts) =>
  `POST /to multipart/form-data; boundary=BOUNDARY ${parts.join("")}--BOUNDARY--\r\n`;
const inputs = (type, ...attributes) =>
  attributes.map((each) => `<input name=v type=${type} ${each}>`).join("");
const colors = (...all) => inputs("color", ...all.map((color) => `value="${color}"`));
const values = (...all) => posted(all.map((value) => `v=${value}`).join("&"));

export const PATH = "/shop/page?from=home";

/** A request in one string, with each byte of its body as one character. */
export function describeSent(method, path, type, body) {
  const text = [method, path, type, Buffer.from(body ?? "").toString("latin1")].join(" ");
  const boundary = /boundary=(.*)/.exec(type ?? "")?.[1];
  return method === "GET" ? `GET ${path}` : text.replaceAll(boundary ?? "BOUNDARY", "BOUNDARY");
}

export const FORMS = {
  "text and hidden fields, in order, and none without a name": {
    html: post(`<input name=a value="x y"><input type=HIDDEN name=t value="1&amp;2=+%~*">
      <input value=z><input name="" value=z><input name=a><input type=odd name=b value=é readonly>
      <output name=o>1</output><object name=p></object><fieldset name=q></fieldset>`),
    sends: posted("a=x+y&t=1%262%3D%2B%25%7E*&a=&b=%C3%A9"),
  },
  "checked boxes, and the last checked radio button of a name": {
    html: post(`<input type=checkbox name=a checked><input type=checkbox name=b>
      <input type=checkbox name=c value="" checked><input type=radio name=r value=1 checked>
      <input type=radio name=r value=2 checked><input type=radio name=r value=3>
      <input type=radio name=s>`),
    sends: posted("a=on&c=&r=2"),
  },
  "selected options": {
    html: post(`<select name=a><option selected>1<option selected value="">2<option>3</select>
      <select name=b multiple><option selected>1<option>2<optgroup><option selected>3</select>
      <select name=c><option disabled selected>1<option>2</select>
      <select name=d><option label=x>  Jane \n Austen&nbsp;</select>`),
    sends: posted("a=&b=1&b=3&d=Jane+Austen%C2%A0"),
  },
  "with none selected, only a drop-down sends its first enabled option": {
    html: post(`<select name=a><option disabled>1<optgroup disabled><option>2</optgroup><option>3
      </select><select name=b multiple><option>1</select><select name=c size=2><option>1</select>
      <select name=d></select><select name=e size=0><option>1</select>`),
    sends: posted("a=3&e=1"),
  },
  "text areas and line breaks": {
    html: post(`<textarea name=a>\n\none\r\ntwo&#13;<b>&lt;</b> </textarea><textarea name=b></textarea>
      <input name=c value="1\n2"><input type=hidden name="d\n" value="1\n2">`),
    sends: posted("a=%0D%0Aone%0D%0Atwo%0D%0A%3Cb%3E%3C%3C%2Fb%3E+&b=&c=12&d%0D%0A=1%0D%0A2"),
  },
  "nothing disabled, though a fieldset's first legend is not": {
    html: post(`<input name=a disabled><select name=b disabled><option>1</select>
      <fieldset disabled><input name=c><legend><b><input name=d></b></legend><legend><input name=e></legend>
      <fieldset><legend><input name=f></legend></fieldset></fieldset><div disabled><input name=g></div>`),
    sends: posted("d=&g="),
  },
  "nothing from a template, and all from noscript and datalist": {
    html: post(`<template><input name=a></template><noscript><input name=b></noscript>
      <datalist><input name=c></datalist><svg><input name=d /></svg>`),
    sends: posted("b=&c="),
  },
  "form= gives a control to another form, or to none": {
    html: `<input name=a form=f>${post(
      `<input name=b form=g><input name=c form=none><input name=d>
      <input name=e form="">`,
      "id=f",
    )}<form id=g><input name=f form=f></form><input name=g>
      <button form=f name=go value=1></button>`,
    sends: posted("a=&d=&f=&go=1"),
  },
  "a form around rows": {
    html: `<table><form method=post action=/to><input type=hidden name=a><tr><td><input name=b>
      <tr><td><input name=c></form><input name=d></table><input name=e>`,
    sends: posted("a=&b=&c="),
  },
  "a form that another end tag has closed keeps its controls until </form>": {
    html: `<div><form method=post action=/to><input name=a></div><input name=b></form><input name=c>`,
    sends: posted("a=&b="),
  },
  "a form that starts in one cell and ends in another": {
    html: `<table><tr><td><form method=post action=/to><td><input name=a><td></form><input name=b></table>`,
    sends: posted("a="),
  },
  "an inner form is no form": {
    html: post(`<input name=a><form action=/other><input name=b></form><input name=c>`),
    sends: posted("a=&b="),
  },
  "only the first submit button": {
    html: post(`<input type=reset name=a><input type=button name=b><button type=button name=c></button>
      <button type=reset name=d></button><button type=odd name=e value=1>Go</button>
      <input type=submit name=f><input type=image name=g><input name=h>`),
    sends: posted("e=1&h="),
  },
  "a submit input with no value": {
    html: post(`<input type=submit name=go>`),
    sends: posted("go=Submit"),
  },
  "a disabled first button is not passed over for the next": {
    html: post(`<input name=a><button name=save disabled></button><button name=delete></button>`),
    sends: posted("a="),
  },
  "an image button": { html: post(`<input type=image name=go>`), sends: posted("go.x=0&go.y=0") },
  "an image button with no name": { html: post(`<input type=image>`), sends: posted("x=0&y=0") },
  "a button's formaction, formmethod and formenctype": {
    html: `<form action=/other><input name=a value="1 2">
      <button formaction=/to formmethod=POST formenctype=MULTIPART/form-data></button></form>`,
    sends: multipart(part('name="a"', "1 2")),
  },
  "plain text": {
    html: post(`<input name=a value="1 é"><input name=b>`, "enctype=text/plain"),
    sends: "POST /to text/plain a=1 \xc3\xa9\r\nb=\r\n",
  },
  "plain text by a button's formenctype": {
    html: post(`<input name=a value="1 é"><input type=file name=b><button formenctype=TEXT/plain>`),
    sends: "POST /to text/plain a=1 \xc3\xa9\r\nb=\r\n",
  },
  "plain text from a GET form that a button posts is a query string": {
    html: `<form action=/to><input name=a value="1 é"><input type=file name=b>
      <button formmethod=post formenctype=text/plain></button></form>`,
    sends: "POST /to text/plain a=1+%C3%A9&b=",
  },
  "an empty formaction is the page": {
    html: post(`<input name=a><button formaction="" formmethod=odd></button>`),
    sends: "GET /shop/page?a=",
  },
  "a GET replaces the action's query, whatever the enctype": {
    html: `<form method=put action=" find?old=1#top " enctype=multipart/form-data>
      <input name=q value="l'été #1"></form>`,
    sends: "GET /shop/find?q=l%27%C3%A9t%C3%A9+%231",
  },
  "a GET with no fields": { html: `<form action=/to?old></form>`, sends: "GET /to?" },
  "an action is relative to <base>": {
    html: `<base href=/base/><form action=to?a=1 method=post></form>`,
    sends: "POST /base/to?a=1 application/x-www-form-urlencoded ",
  },
  "no action is the page, and not <base>": {
    html: `<base href=/base/><form method=post enctype=odd></form>`,
    sends: `POST ${PATH} application/x-www-form-urlencoded `,
  },
  "a file input with no file": {
    html: post(`<input type=file name=a value=x>`),
    sends: posted("a="),
  },
  "a file input that is given an empty value": {
    html: post(`<input type=file name=a>`, "enctype=multipart/form-data"),
    fields: { a: "" },
    sends: multipart(part('name="a"; filename=""\r\nContent-Type: application/octet-stream', "")),
  },
  multipart: {
    html: post(
      `<input name='a"é\n%' value="é%41"><textarea name=b>1\n2</textarea><input type=file name=c>`,
      "enctype=multipart/form-data",
    ),
    sends: multipart(
      part('name="a%22\xc3\xa9%0D%0A%"', "\xc3\xa9%41"),
      part('name="b"', "1\r\n2"),
      part('name="c"; filename=""\r\nContent-Type: application/octet-stream', ""),
    ),
  },
  "multipart with no fields": { html: post("", "enctype=multipart/form-data"), sends: multipart() },
  "the page's encoding, and _charset_": {
    charset: "latin1",
    html: post(`<input name=&eacute; value="&euro;&#26032;"><input type=hidden name=_CHARSET_ value=x>
      <input name=_charset_>`),
    sends: posted("%E9=%80%26%2326032%3B&_CHARSET_=windows-1252&_charset_="),
  },
  "the page's encoding in a GET": {
    charset: "gbk",
    html: `<form action=/to><input name=q value="&#26032; %41"></form>`,
    sends: "GET /to?q=%D0%C2+%2541",
  },
  "the page's encoding in multipart": {
    charset: "latin1",
    html: post(`<input name=a value="&eacute;&#26032;">`, "enctype=multipart/form-data"),
    sends: multipart(part('name="a"', "\xe9&#26032;")),
  },
  "the first known accept-charset": {
    html: post(
      `<input name=a value=新><input type=hidden name=_charset_>`,
      `accept-charset="odd,sjis utf-8"`,
    ),
    sends: posted("a=%90V&_charset_=Shift_JIS"),
  },
  "an unknown accept-charset": {
    charset: "latin1",
    html: post(`<input name=a value=&eacute;>`, "accept-charset=odd"),
    sends: posted("a=%E9"),
  },
  "UTF-16 is sent as UTF-8": {
    html: post(`<input name=a value=é>`, "accept-charset=utf-16"),
    sends: posted("a=%C3%A9"),
  },
  dirname: {
    html: post(`<input name=a dirname=a.dir><p dir=rtl><textarea name=b dirname=b.dir></textarea></p>
      <input name=c dir=auto value="1 א" dirname=c.dir><input type=checkbox name=d dirname=d.dir checked>`),
    sends: posted("a=&a.dir=ltr&b=&b.dir=rtl&c=1+%D7%90&c.dir=rtl&d=on"),
  },
  "dir is sent as it is written, a telephone number runs left to right, and a button's goes first":
    {
      html: post(`<input name=a dirname=d dir=Ltr><input name=b dirname=d dir=AUTO value=א><p dir=RTL>
      <input name=c dirname=d dir=odd><input type=tel name=e dirname=d><input type=submit name=f dirname=d>`),
      sends: posted("a=&d=Ltr&b=%D7%90&d=rtl&c=&d=RTL&e=&d=ltr&d=RTL&f=Submit"),
    },
  "wrap=hard breaks no line that fits, and none in a text area that is not shown": {
    html: post(`<textarea name=a wrap=hard>1 2\n3</textarea>
      <textarea name=b wrap=hard cols=2 hidden>one two three</textarea>`),
    sends: posted("a=1+2%0D%0A3&b=one+two+three"),
  },
  "addresses are trimmed": {
    html: post(
      inputs("email", `value=" a@b "`, `multiple value=" a@b , c@d"`) +
        inputs("url", `value=" x "`),
    ),
    sends: values("a%40b", "a%40b%2Cc%40d", "x"),
  },
  "numbers and colours": {
    html: post(
      inputs("number", "value=1.50", "value=1,5") +
        inputs("color", "", "value=#AABBCC", "value=#AbC"),
    ),
    sends: values("1.50", "", "%23000000", "%23aabbcc", "%23aabbcc"),
  },
  "colours by name and by function lose their opacity": {
    html: post(
      colors(
        "red",
        "RebeccaPurple",
        " #abcd ",
        " RGB(1 2 3 / 50%) ",
        "hsl(120 100% 25%)",
        "lab(50 20 20)",
      ),
    ),
    sends: values(
      ...["ff0000", "663399", "aabbcc", "010203", "008000", "9e6956"].map((hex) => `%23${hex}`),
    ),
  },
  "a bad colour is black": {
    html: post(colors(" red ", "abc", "odd", "constructor", "rgb(1px 2 3)")),
    sends: values(...Array(5).fill("%23000000")),
  },
  sliders: {
    html: post(
      inputs(
        "range",
        "",
        "max=5",
        "value=200",
        "min=1 step=4 max=8 value=8",
        "max=1 step=0.1 min=0 value=0.26",
        "step=any max=5",
        "min=9 max=1",
      ),
    ),
    sends: values(50, 3, 100, 5, 0.3, 2.5, 9),
  },
  "dates and times": {
    html: post(
      inputs("date", "value=2024-02-29", "value=2023-02-29", "value=0000-00-00", "value=1/2/2024") +
        inputs("time", "value=09:30:00", "value=9:30") +
        inputs("month", "value=2024-12") +
        inputs("week", "value=2024-W07") +
        inputs("datetime-local", `value="2024-01-02 10:00:00"`, "value=2024-01-02T10:00:30.500"),
    ),
    sends: values(
      "2024-02-29",
      "",
      "",
      "",
      "09%3A30%3A00",
      "",
      "2024-12",
      "2024-W07",
      "2024-01-02T10%3A00",
      "2024-01-02T10%3A00%3A30.5",
    ),
  },
  "fields keep their places": {
    html: post(`<input name=a><textarea name=b></textarea><input type=hidden name=t value=1>
      <select name=c multiple><option selected>1<option>2<option>3</select>`),
    fields: { c: [2, 3], b: "1\n2", a: "ann", t: undefined },
    inBrowser({ a, b, c }) {
      a.value = "ann";
      b.value = "1\n2";
      for (const option of c.options) option.selected = option.value !== "1";
    },
    sends: posted("a=ann&b=1%0D%0A2&t=1&c=2&c=3"),
  },
  "true and false check and clear a box, and leave its hidden twin": {
    html: post(`<input type=hidden name=a value=0><input type=checkbox name=a value=1 checked>
      <input type=checkbox name=b value=yes>`),
    fields: { a: false, b: true },
    inBrowser({ a, b }) {
      a[1].checked = false;
      b.checked = true;
    },
    sends: posted("a=0&b=yes"),
  },
  "a field that names a button presses that one": {
    html: post(`<button name=save></button><button name=delete value=1 formaction=/bin></button>`),
    fields: { delete: true },
    press: "[name=delete]",
    sends: "POST /bin application/x-www-form-urlencoded delete=1",
  },
  "of buttons with one name, the value chooses": {
    html: post(`<button name=do value=a formaction=/a></button><button name=do value=b></button>`),
    fields: { do: "b" },
    press: "[value=b]",
    sends: posted("do=b"),
  },
  "a query that finds a button presses that one": {
    html: `<form></form>${post(`<input name=a><button name=b></button><button class=last></button>`)}`,
    query: ".last",
    press: ".last",
    sends: posted("a="),
  },
};
