<objecttypes><objecttype name="gate"><property name="colour" type="string" default="red"/></objecttype></objecttypes>
