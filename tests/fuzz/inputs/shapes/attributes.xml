<g route='0,1 4,-2' costs='&lt;a,2 b' heights='AQD+/w==' extra='{"a":[1,"\u00e9"]}' resist='1 2' sound='zap' text='t' sort='scroll'/>
