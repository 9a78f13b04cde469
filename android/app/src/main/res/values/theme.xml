<?xml version="1.0" encoding="utf-8"?>
<resources>
    <color name="backdrop">#181B21</color>

    <style name="Pinhole" parent="@android:style/Theme.Material.NoActionBar">
        <item name="android:windowBackground">@color/backdrop</item>
        <item name="android:statusBarColor">@android:color/transparent</item>
        <item name="android:navigationBarColor">@android:color/transparent</item>
    </style>
</resources>
