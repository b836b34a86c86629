<?xml version="1.0" encoding="UTF-8"?>
<?eclipse version="3.4"?>
<plugin>
  <extension id="product" point="org.eclipse.core.runtime.products">
    <product name="Mountain Goat Workbench" application="org.eclipse.ui.ide.workbench">
      <property name="appName" value="Mountain Goat Workbench"/>
      <property name="aboutText" value="Mountain Goat Workbench, built on the Eclipse Platform"/>
      <property name="windowImages" value="platform:/plugin/org.mg.dsl.ui/icons/goat.svg"/>
      <property name="preferenceCustomization" value="plugin_customization.ini"/>
      <property name="cssTheme" value="org.eclipse.e4.ui.css.theme.e4_default"/>
      <property name="applicationCSSResources" value="platform:/plugin/org.eclipse.ui.themes/images/"/>
    </product>
  </extension>
</plugin>
