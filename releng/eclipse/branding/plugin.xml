<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Mountain Goat Workbench" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="Mountain Goat Workbench"/>
      <property name="aboutText" value="Mountain Goat Workbench 0.1.0&#10;&#10;A statically shaped tensor language, with its compiler and its editor.&#10;Built on the Eclipse Platform."/>
      <property name="aboutImage" value="about.svg"/>
      <property name="windowImages" value="platform:/plugin/org.mg.dsl.ui/icons/goat.svg"/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
<extension point="org.eclipse.ui.intro">
    <introProductBinding introId="org.mg.dsl.ui.welcome" productId="org.mg.workbench.product"/>
  </extension>
  <extension point="org.eclipse.ui.helpSupport">
    <config class="org.mg.dsl.ui/org.mg.dsl.ui.help.ManualHelp"/>
  </extension>
  <!-- The plug-in binds this key only in its editor, since another Eclipse may have a use for it elsewhere. -->
  <extension point="org.eclipse.ui.bindings">
    <key sequence="M1+M2+T" commandId="org.mg.dsl.ui.openSymbol" schemeId="org.eclipse.ui.defaultAcceleratorConfiguration"/>
  </extension>
  <!-- An activity that is never on hides what needs version control, or another language's debugger. -->
  <extension point="org.eclipse.ui.activities">
    <activity id="org.mg.workbench.absent" name="Absent plug-ins">
      <enabledWhen>
        <not><and/></not>
      </enabledWhen>
    </activity>
    <activityPatternBinding activityId="org.mg.workbench.absent"
                            pattern="org\.eclipse\.debug\.ui/.*\.(ToggleMethodBreakpoint|ToggleWatchpoint|ToggleStepFilters|RunToLine|Disconnect)"/>
    <activityPatternBinding activityId="org.mg.workbench.absent"
                            pattern="org\.eclipse\.team\.ui/.*(ConfigureProject|ProjectSet|SynchronizingPerspective|SynchronizeView).*"/>
  </extension>
  <extension point="org.eclipse.ui.startup">
    <startup class="org.mg.workbench.NoHelpButtons"/>
  </extension>
</plugin>
