<?xml version="1.0" encoding="utf-8"?>
<!-- An eye and its frustum, within the middle circle that every launcher's mask leaves. -->
<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="108dp"
    android:height="108dp"
    android:viewportWidth="108"
    android:viewportHeight="108">
    <path
        android:fillColor="#ED782E"
        android:pathData="M60,33 L77,40 L77,70 L60,77 Z" />
    <path
        android:pathData="M31,55 L60,33 L77,40 L77,70 L60,77 Z M60,33 L60,77"
        android:strokeColor="#E8ECF5"
        android:strokeLineJoin="round"
        android:strokeWidth="3" />
    <path
        android:fillColor="#6FD0FF"
        android:pathData="M26,55 a5,5 0 1,0 10,0 a5,5 0 1,0 -10,0 Z" />
</vector>
