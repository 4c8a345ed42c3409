// deps: xerces:xercesImpl:2.6.2 xalan:xalan:2.7.0
// Checks Xerces and Xalan as compiled for Java 1.1, with subroutines, and the classes that XSLTC generates.
import java.io.*;
import javax.xml.transform.*;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.*;

public class OldXmlStack {
    static final String STYLE = """
        <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:output method="text"/>
        <xsl:key name="byKind" match="item" use="@kind"/>
        <xsl:template match="/"><xsl:for-each select="//item[generate-id() = generate-id(key('byKind', @kind))]"><xsl:sort select="@kind" order="descending"/>
        <xsl:value-of select="concat(@kind, '=', format-number(sum(key('byKind', @kind)), '#,##0'), ' ')"/></xsl:for-each></xsl:template></xsl:stylesheet>""";
    public static void main(String[] args) throws Exception {
        StringBuilder xml = new StringBuilder("<!DOCTYPE all [<!ELEMENT all (item*)><!ELEMENT item (#PCDATA)><!ATTLIST item kind CDATA #REQUIRED>]><all>");
        for (int i = 0; i < 200; i++) xml.append("<item kind='k" + i % 4 + "'>" + i * i + "</item>");
        var parsers = new org.apache.xerces.jaxp.DocumentBuilderFactoryImpl();
        parsers.setNamespaceAware(true);
        var document = parsers.newDocumentBuilder().parse(new org.xml.sax.InputSource(new StringReader(xml + "</all>")));
        for (TransformerFactory factory : new TransformerFactory[] {new org.apache.xalan.processor.TransformerFactoryImpl(), TransformerFactory.newDefaultInstance()}) {
            StringWriter out = new StringWriter();
            try { factory.newTransformer(new StreamSource(new StringReader(STYLE))).transform(new DOMSource(document), new StreamResult(out)); } catch (LinkageError e) { out.write(e.toString()); }
            System.out.println(out);
        }
        try { parsers.newDocumentBuilder().parse(new org.xml.sax.InputSource(new StringReader("<a><b></a>"))); } catch (org.xml.sax.SAXException e) { System.out.println(e.getMessage()); }
    }
}
