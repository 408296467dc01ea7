import pytest

from playground.markdown.parser import markdown_parser


@pytest.mark.parametrize(
    ("source", "html"),
    [
        ("**加粗。**后面", "<strong>加粗。</strong>后面"),
        ("见**“引号”**和~~（旧）~~的", "见<strong>“引号”</strong>和<s>（旧）</s>的"),
        ("变量_a_不变", "变量_a_不变"),
        ("a\nb", "a<br />\nb"),
        ("<b>x</b> List<T>", "<strong>x</strong> List&lt;T&gt;"),
        ("[a](file:///x) [b](/x)", "[a](file:///x) [b](/x)"),
        ("[[1]](https://a.example/)", '<a href="https://a.example/">[1]</a>'),
        ("![a](file:///x)", "![a](file:///x)"),
        ("a*b*c and 2**3**4", "a*b*c and 2**3**4"),
        ("$5 or **more** than $6", "$5 or <strong>more</strong> than $6"),
    ],
)
def test_inline_text(source, html):
    assert markdown_parser().render(source) == f"<p>{html}</p>\n"


@pytest.mark.parametrize("source", ["|a|\n|-|\n|`b|kept`|", ">" * 99 + " kept", "- " * 99 + "kept"])
def test_what_the_parser_would_drop_is_shown_as_typed(source):
    html = markdown_parser().render(f"before\n\n{source}\n\nafter")
    assert html.startswith("<p>before</p>\n<pre>") and "kept" in html and "after" in html
