<?xml version="1.0" encoding="UTF-8"?>
<pack>
  <!-- Scalars are attributes or elements. -->
  <monster _name="drake" _extends="ghoul" title="Drake &amp; kin" breed="beast" moves="flies|swims">
    <is_boss>true</is_boss>
    <cry language="la"><![CDATA[<ignis>]]></cry>
    <rival>ghoul</rival>
    <loot kind="sword" damage="40"/>
    <rolls>1, 2, 3</rolls>
    <taunt>hiss</taunt>
    <taunt>r&#111;ar</taunt>
    <scores><item _key="lost">1</item></scores>
    <drops><scale>0.5</scale></drops>
    <patrol><item>7</item><item>8</item></patrol>
  </monster>
  <sword _name="dagger" _extends="sabre" damage="2"/>
  <dp_machine _name="trap" initial="armed">
    <states><state name="armed"/><state name="sprung"/></states>
    <transitions><transition from="armed" event="hit" to="sprung"/></transitions>
  </dp_machine>
</pack>
