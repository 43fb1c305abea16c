<?xml version="1.0" encoding="UTF-8"?>
<!-- Openbox grabs each button that has a binding and then replays the press, which can cost GTK the click.
     This binding of an unused button keeps it from loading its default bindings. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <desktops><number>1</number></desktops>
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard/>
  <mouse>
    <context name="Root"><mousebind button="Button9" action="Press"><action name="Focus"/></mousebind></context>
  </mouse>
</openbox_config>
