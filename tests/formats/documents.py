"""Documents that are and are not well-formed, by the productions of XML 1.0."""

DECLARATION = '<?xml version="1.0"'

GOOD: dict[str, list[str | bytes]] = {
    "elements": [
        "<a/>", "<a></a>", "<a />", "<a\n></a\t>", "<a><a><a/></a></a>", "<a>x<b/>y<b/>z</a>",
        "<a>" * 30 + "</a>" * 30, "<a>\r\n\r</a>",
    ],
    "names": [
        "<_/>", "<:/>", "<a:b:c/>", "<a-b.c_1/>", "<xml/>", "<\u00e9/>", "<a\u00b7/>", "<a\u0301/>",
        "<\u4e2d\u6587></\u4e2d\u6587>", "<" + "n" * 300 + "></" + "n" * 300 + ">",
    ],
    "attributes": [
        '<a b=""/>', "<a b='\"'/>", '<a b="\'"/>', '<a b = "1"\n\tc\r=\r"2" />', '<a b=">"/>',
        '<a b="]]>"/>', '<a b="1" B="2"/>', '<a b="1" bb="2"><a b="3"/></a>', '<a b="\t\n"/>',
        '<a xmlns="u" xmlns:p="v" p:b="1"/>', '<a b="c=\'1\'" c="2"/>', '<a _key="k"/>',
        "<a " + " ".join(f'k{n}="{n}"' for n in range(200)) + "/>",
    ],
    "references": [
        "<a>&lt;&gt;&amp;&quot;&apos;</a>", "<a>&#65;&#x41;&#x6a;&#x6A;</a>", "<a>&#9;&#10;&#13;</a>",
        "<a>&#x10FFFF;&#xD7FF;&#xE000;&#xFFFD;</a>", "<a>&#" + "0" * 40 + "65;</a>",
        '<a b="&lt;&#60;&amp;amp;"/>',
    ],
    "text": [
        "<a>></a>", "<a>]]</a>", "<a>]] ></a>", "<a>]]&gt;</a>", "<a>]]<!---->></a>", "<a>'\"</a>",
        "<a>\x7f\u0085\u2028\ufffd\U0001f680</a>",
    ],
    "comments": [
        "<!----><a/>", "<a><!-- - --></a>", "<a><!--<b>&--></a>", "<a><!--->--></a>",
        "<a><!--- x--></a>", "<!--\u00e9--><a/><!--x-->",
    ],
    "CDATA": [
        "<a><![CDATA[]]></a>", "<a><![CDATA[<&]]></a>", "<a><![CDATA[]]]]></a>",
        "<a><![CDATA[]]]]><![CDATA[>]]></a>", "<a>x<![CDATA[<![CDATA[]]><b/></a>",
    ],
    "instructions": [
        "<?p?><a/>", "<a><?p q?r>?></a>", "<?xml-stylesheet href='s'?><a/>", "<a/><?p <&?>",
        "<?xmlx?><a/>", "<a><?p ??></a>",
    ],
    "declarations": [
        DECLARATION + "?><a/>", "<?xml version='1.0' ?>\n<a/>", "<?xml\nversion = '1.1'?><a/>",
        DECLARATION + ' encoding="utf-8" standalone="yes"?><a/>', DECLARATION + " standalone='no'?><a/>",
    ],
    "document types": [
        "<!DOCTYPE a><a/>", "<!DOCTYPE a SYSTEM 'x>y'><a/>", '<!DOCTYPE a PUBLIC "p" "s" ><a/>',
        "<!DOCTYPE b []><a/>", "<!DOCTYPE a [<!ELEMENT a ANY><!-- ]>' --><?p ]>\"?>] ><a/>",
        '<!DOCTYPE a [<!ENTITY e "]>">]><a/>', "<!DOCTYPE a [<!ATTLIST a b CDATA #IMPLIED>]><a/>",
        DECLARATION + "?><!--x--><!DOCTYPE a><?p?> <a/>",
    ],
    "encodings": [
        b"\xef\xbb\xbf<a/>",
        b'\xef\xbb\xbf<?xml version="1.0" encoding="UTF-8"?><a/>',
        b'<?xml version="1.0" encoding="ISO-8859-1"?><\xe9 b="\xff">\x80</\xe9>',
        b'<?xml version="1.0" encoding="US-ASCII"?><a/>',
        "\ufeff<a>\U0001f680</a>".encode("utf-16-le"),
        "\ufeff<\u00e9/>".encode("utf-16-be"),
        f'\ufeff{DECLARATION} encoding="UTF-16"?><a/>'.encode("utf-16-le"),
        f'{DECLARATION} encoding="UTF-16BE"?><a/>'.encode("utf-16-be"),
    ],
    "around the root": [" \n<a/>", "<a/> \r\n\t", "<a/><!--x--> <?p?>\n"],
}  # fmt: skip

BAD: dict[str, list[str | bytes]] = {
    "elements": [
        "", " ", "<", "<a", "<a>", "<a/", "</a>", "<a></b>", "<a></A>", "<a></aa>", "<aa></a>",
        "<a><b></a></b>", "<a></a", "< a/>", "<a/ >", "<a></ a>", "<a></>", "<a></a b='1'>",
        "<a></a/>", "<>", "<a><</a>", "<a><!b></a>", "<!--x-->",
    ],
    "names": [
        "<1/>", "<-a/>", "<.a/>", "<a$/>", "<a,b/>", "<\u00b7/>", "<\u0301/>", "<a\u00d7/>",
        "<a\u00a0/>", "<a\u2028/>", "<a&amp;/>",
    ],
    "attributes": [
        "<a b/>", "<a b=/>", "<a b=1/>", "<a b='1\"/>", '<a b="1"c="2"/>', '<a b="<"/>', '<a b="&"/>',
        '<a b="1" b="1"/>', '<a><c b="1" d="2" b="3"/></a>', '<a ="1"/>', '<a 1="1"/>', '<a b=="1"/>',
        '<a b="\x01"/>', '<a b="1",c="2"/>', '<a _key="k" _key="k"/>', '<a xmlns="u" xmlns="u"/>',
        "<a " + " ".join(f'k{n % 199}="{n}"' for n in range(200)) + "/>",
    ],
    "references": [
        "<a>&</a>", "<a>&amp</a>", "<a>&;</a>", "<a>& amp;</a>", "<a>&AMP;</a>", "<a>&nbsp;</a>",
        "<a>&#;</a>", "<a>&#x;</a>", "<a>&#X41;</a>", "<a>&#6a;</a>", "<a>&#-65;</a>", "<a>&#0;</a>",
        "<a>&#8;</a>", "<a>&#xD800;</a>", "<a>&#xDFFF;</a>", "<a>&#xFFFE;</a>", "<a>&#xFFFF;</a>",
        "<a>&#x110000;</a>", "<a>&#4294967361;</a>", '<a b="&e;"/>', '<a b="&#1;"/>',
    ],
    "text": [
        "<a>]]></a>", "<a>x]]]>y</a>", "<a>\0</a>", "<a>\x0b</a>", "<a>\x1f</a>", "<a>\ufffe</a>",
        "<a>\uffff</a>", "<a><b/>]]></a>",
    ],
    "comments": [
        "<a><!-- -- --></a>", "<a><!-- ---></a>", "<a><!---></a>", "<a><!- x --></a>", "<a/><!--x",
        "<a <!--x-->/>", "<a><!--\x01--></a>", "<!--\uffff--><a/>", b"<!--\xff--><a/>",
    ],
    "CDATA": [
        "<a><![CDATA[x]></a>", "<a><![cdata[x]]></a>", "<a><![CDATA x]]></a>", "<![CDATA[x]]><a/>",
        "<a/><![CDATA[]]>", "<a><![CDATA[\x01]]></a>", "<a><![CDATA[x]]>]]></a>",
    ],
    "instructions": [
        "<??><a/>", "<? p?><a/>", "<?p><a/>", "<?1?><a/>", "<?p$?><a/>", "<a><?xml?></a>",
        "<a><?XmL x?></a>", "<?p \x01?><a/>", "<a/><?p",
    ],
    "declarations": [
        "<?xml?><a/>", " " + DECLARATION + "?><a/>", "<!---->" + DECLARATION + "?><a/>",
        "<?xml version=1.0?><a/>", "<?xml encoding='UTF-8'?><a/>", '<?XML version="1.0"?><a/>',
        DECLARATION + "><a/>", DECLARATION + 'encoding="UTF-8"?><a/>', DECLARATION + ' b="1"?><a/>',
        DECLARATION + ' standalone="maybe"?><a/>', DECLARATION + ' version="1.0"?><a/>',
        DECLARATION + ' standalone="no" encoding="UTF-8"?><a/>', DECLARATION + ' encoding=""?><a/>',
        (DECLARATION + "?>") * 2 + "<a/>", DECLARATION + "?>",
    ],
    "document types": [
        "<!DOCTYPE><a/>", "<!DOCTYPEa><a/>", "<!doctype a><a/>", "<!DOCTYPE a [><a/>",
        "<!DOCTYPE a SYSTEM><a/>", "<!DOCTYPE a SYSTEM 'x><a/>", "<!DOCTYPE a PUBLIC 'p'><a/>",
        "<!DOCTYPE a b><a/>", "<!DOCTYPE a [x]><a/>", "<!DOCTYPE a><!DOCTYPE a><a/>",
        "<a/><!DOCTYPE a>", "<a><!DOCTYPE a></a>", "<!DOCTYPE a>", "<!ELEMENT a ANY><a/>",
    ],
    "encodings": [
        b"<a>\xe9</a>", b"<a>\x80</a>", b"<a>\xc0\xaf</a>", b"<a>\xed\xa0\x80</a>",
        b"<a>\xf4\x90\x80\x80</a>", b"<a b='\xe2\x82'/>", b"<\xff/>",
        b'<?xml version="1.0" encoding="US-ASCII"?><a>\xc3\xa9</a>',
        b'<?xml version="1.0" encoding="UTF-16"?><a/>',
        b'<?xml version="1.0" encoding="no-such"?><a/>',
        "\ufeff<a/>".encode("utf-16-le") + b" ",
        "\ufeff<a>\udc00</a>".encode("utf-16-be", "surrogatepass"),
    ],
    "around the root": [
        "<a/><a/>", "<a/>x", "x<a/>", "<a/></a>", "<a/>&amp;", "&#32;<a/>", "<a/>\0", "<a/>\x0c",
        "<a/>\u00a0", "<a/><",
    ],
}  # fmt: skip

# Each way to drop or double one byte of this is also tried.
MIXED = b"<r a='1' b=\"&lt;\"><!--c--><e>t&#x41;]]&gt;</e><![CDATA[<]]><?p q?><\xc3\xa9 /></r>\n"
