<?xml version="1.0" encoding="UTF-8"?>
<!-- Both goals can be achieved, but only if the parcel is picked up before the drive to town. -->
<Forest>
  <Environment>
    <Literal name="AtHome" stochastic="false" initVal="true" />
    <Literal name="HasParcel" stochastic="false" initVal="false" />
    <Literal name="Posted" stochastic="false" initVal="false" />
    <Literal name="HasBread" stochastic="false" initVal="false" />
  </Environment>
  <Goal name="GetBread" goal-condition="(HasBread,true);">
    <Plan name="GoShopping" precondition="(AtHome,true);">
      <Action name="DriveToTown" precondition="(AtHome,true);" postcondition="(AtHome,false);" />
      <Action name="BuyBread" precondition="(AtHome,false);" postcondition="(HasBread,true);" />
    </Plan>
  </Goal>
  <Goal name="PostParcel" goal-condition="(Posted,true);">
    <Plan name="TakeItAlong">
      <Action name="PickUpParcel" precondition="(AtHome,true);" postcondition="(HasParcel,true);" />
      <Action name="HandItIn" precondition="(AtHome,false), (HasParcel,true);" postcondition="(Posted,true);" />
    </Plan>
  </Goal>
</Forest>
